import { contains } from "../board/region.ts";
import { type Square, squaresOf } from "../board/square.ts";
import type { Member } from "../protocol/calls.ts";
import type { Combatant, Origin } from "../state/records.ts";
import { liveSceneOf, type State, tableOf } from "../state/state.ts";

/** Who may see something: everyone, or just some seats. The GM is in every circle. */
export type Visibility = "everyone" | readonly string[];

/** A viewer, as the one question that views and ledgers ask of it. */
export type Sees = (visibility: Visibility) => boolean;

export const gm: Member = { role: "gm" };
export const spectator: Member = { role: "spectator" };

/** Stands for whoever has the seat, where only what it sees matters. */
export function playerIn(seat: string): Member {
  return { role: "player", seat, name: "" };
}

export const gmOnly: Visibility = [];

export function viewerOf(member: Member): Sees {
  if (member.role === "gm") return () => true;
  return (visibility) => visibility === "everyone" || (member.role === "player" && visibility.includes(member.seat));
}

export function both(a: Visibility, b: Visibility): Visibility {
  if (a === "everyone") return b;
  return b === "everyone" ? a : a.filter((seat) => b.includes(seat));
}

export function either(a: Visibility, b: Visibility): Visibility {
  return a === "everyone" || b === "everyone" ? "everyone" : [...a, ...b];
}

export function whoControls(combatant: Combatant | undefined): Visibility {
  return combatant?.controller ? [combatant.controller] : gmOnly;
}

export function whoSeesScene(state: State, scene: string): Visibility {
  return scene === tableOf(state).liveScene ? "everyone" : gmOnly;
}

export function whoSeesSquare(state: State, scene: string, square: Square): Visibility {
  return contains(liveSceneOf(state).fog, square) ? gmOnly : whoSeesScene(state, scene);
}

/** Those for whom the combatant exists at all. */
export function whoSees(state: State, combatant: Combatant): Visibility {
  const { id, fog } = liveSceneOf(state);
  if (combatant.scene !== id) return gmOnly;
  const isConcealed =
    combatant.hidden ||
    (combatant.aboard !== null && state.combatants.get(combatant.aboard)?.hidden) ||
    (fog.length > 0 && squaresOf(combatant).every((square) => contains(fog, square)));
  return isConcealed ? whoControls(combatant) : "everyone";
}

export function whoSeesPools(state: State, combatant: Combatant): Visibility {
  return combatant.controller || tableOf(state).settings.openSheets ? whoSees(state, combatant) : gmOnly;
}

export function whoReadsSheet(state: State, combatant: Combatant): Visibility {
  return both(whoSees(state, combatant), tableOf(state).settings.openSheets ? "everyone" : whoControls(combatant));
}

export function whoKnowsDefences(state: State, combatant: Combatant): Visibility {
  return combatant.studied ? whoSees(state, combatant) : whoReadsSheet(state, combatant);
}

export function whoKnowsOf(state: State, { secret, source }: Origin): Visibility {
  if (!secret) return "everyone";
  return source === null ? gmOnly : whoControls(state.combatants.get(source));
}
