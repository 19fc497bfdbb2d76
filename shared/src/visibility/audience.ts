import { contains, covers, type Region } from "../board/region.ts";
import type { Square } from "../board/square.ts";
import type { Member } from "../protocol/calls.ts";
import { isPlayers } from "../protocol/helper-seats.ts";
import type { Combatant, Origin } from "../state/records.ts";
import { liveSceneOf, type State, tableOf } from "../state/state.ts";
import { unknownSquares, unseenSquares } from "./covered-squares.ts";

/** Who may see something: everyone, or just some seats. The GM always may. */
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

/** The squares of the live scene that a viewer may not be shown, whether for painted fog or for the party's sight. */
export interface Covered {
  /** Of these it may know nothing: no map, wall, lamp or ground. */
  unknown: Region;
  /** On these it may not see creatures, clouds or what happens. They include the unknown. */
  unseen: Region;
}

export function coveredFrom(state: State, sees: Sees): Covered {
  return sees(gmOnly) ? { unknown: [], unseen: [] } : { unknown: unknownSquares(state), unseen: unseenSquares(state) };
}

export function whoSeesSquare(state: State, scene: string, square: Square): Visibility {
  return contains(unseenSquares(state), square) ? gmOnly : whoSeesScene(state, scene);
}

/** Those who have the square on their map, though it may be out of sight. */
export function whoKnowsSquare(state: State, scene: string, square: Square): Visibility {
  return contains(unknownSquares(state), square) ? gmOnly : whoSeesScene(state, scene);
}

/** A player's character or a free one, which the party need not have in sight to see. */
export function isPartys({ controller, playable }: Pick<Combatant, "controller" | "playable">): boolean {
  return controller === null ? playable : isPlayers(controller);
}

/** Who wins or loses together. Those who were given no side are the players' or their foes. */
export function sideOf(combatant: Combatant): string {
  return combatant.side || (isPartys(combatant) ? "Players" : "Foes");
}

/** By the GM's Hide, of itself or of its vehicle. */
export function isHidden(state: State, { hidden, aboard }: Combatant): boolean {
  return hidden || (aboard !== null && state.combatants.get(aboard)?.hidden === true);
}

/** Those for whom the combatant exists at all. */
export function whoSees(state: State, combatant: Combatant): Visibility {
  const { id, fog } = liveSceneOf(state);
  if (combatant.scene !== id) return gmOnly;
  const covered = isPartys(combatant) ? fog : unseenSquares(state);
  const isCovered = covered.length > 0 && covers(covered, combatant);
  return isCovered || isHidden(state, combatant) ? whoControls(combatant) : "everyone";
}

export function whoSeesPools(state: State, combatant: Combatant): Visibility {
  return isPlayers(combatant.controller) || tableOf(state).settings.openSheets
    ? whoSees(state, combatant)
    : both(whoSees(state, combatant), whoControls(combatant));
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
