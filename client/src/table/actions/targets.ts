import { gap } from "@affray/shared/board/square";
import { centreOf, type Point } from "@affray/shared/board/walls";
import { recordOf } from "@affray/shared/protocol/view";
import type { BoardPointer } from "../board/board-tool.ts";
import { riderSpotsOf } from "../board/crowding.ts";
import { allegiancesOf } from "../combatants/looks.ts";
import type { Seen, Table } from "../table.ts";

/** Crew cannot be shot at from outside while their vehicle is whole. */
function shelterOf({ view }: Table, { aboard }: Seen, attacker: Seen | undefined): string | undefined {
  const isOpen = !attacker || attacker.aboard === aboard || recordOf(view.value.combatants, aboard)?.status === "dead";
  return isOpen ? undefined : aboard;
}

/** Whom a pointer means. A wreck stands for its crew, and a crew that is out of reach for its vehicle. */
export function targetAt(table: Table, { square, point }: BoardPointer, attacker?: Seen): Seen | undefined {
  const combatants = table.combatants.value;
  const pointed = table.combatantAt(square, point);
  if (!pointed) return undefined;
  const shelter = shelterOf(table, pointed, attacker);
  if (shelter !== undefined) return combatants.find(({ id }) => id === shelter);
  if (pointed.status !== "dead") return pointed;
  const wreck = pointed.aboard ?? pointed.id;
  const crew = combatants.filter(
    ({ id, aboard, status }) => aboard === wreck && status !== "dead" && id !== attacker?.id,
  );
  return crew.find(({ status }) => status === "up") ?? crew[0] ?? pointed;
}

/** The circle that a combatant's token fills, in squares. */
export function tokenOf({ combatants }: Table, { id, at, size }: Seen): { centre: Point; radius: number } {
  const { at: corner, side } = riderSpotsOf(combatants.value).get(id) ?? { at, side: size };
  return { centre: [corner[0] + side / 2, corner[1] + side / 2], radius: side / 2 };
}

/** A point on each living friend or foe within the actor's means, nearest first. */
export function nearestFirst(table: Table, actor: Seen, wanted: "friends" | "foes"): Point[] {
  const combatants = table.combatants.value;
  const allegianceOf = allegiancesOf(table.view.value);
  const pointOn = (each: Seen): Point => {
    if (each.aboard !== undefined) return tokenOf(table, each).centre;
    // No rider's token reaches a vehicle's far corner.
    const far = each.size - 0.01;
    return combatants.some(({ aboard }) => aboard === each.id)
      ? [each.at[0] + far, each.at[1] + far]
      : centreOf(each.at);
  };
  return combatants
    .filter((each) => each.status !== "dead" && (wanted === "friends" || shelterOf(table, each, actor) === undefined))
    .filter((each) => (allegianceOf(each) === allegianceOf(actor)) === (wanted === "friends"))
    .sort((a, b) => gap(actor, a, "alternating") - gap(actor, b, "alternating"))
    .map(pointOn);
}
