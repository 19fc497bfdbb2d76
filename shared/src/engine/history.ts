import { isSameJson } from "../protocol/plain-json.ts";
import { type Refusal, refuse } from "../refusal.ts";
import { type Change, recordOn } from "../state/change.ts";
import { restore } from "../state/draft.ts";
import type { Combatant } from "../state/records.ts";
import { gm, gmOnly, playerIn, type Sees, spectator, type Visibility } from "../visibility/audience.ts";
import { valueFor } from "../visibility/per-audience.ts";
import type { Entry, Head, UndoPointer } from "./entry.ts";
import type { Play } from "./play.ts";

export type Direction = "undo" | "redo";

export function directionOf(type: string): Direction | undefined {
  return type === "undo" || type === "redo" ? type : undefined;
}

/** The stored entries that a command of this type must be given, by their numbers in the GM's log. */
export function entriesNeeded(head: Head, type: string): number[] {
  if (type === "respond") return head.undo ? [head.undo.reverses] : [];
  const direction = directionOf(type);
  const pointer = direction && head[direction];
  return pointer ? [...new Set([pointer.reverses, pointer.original])] : [];
}

/** What an undo or a redo would act on, if that is the entry that the GM meant. */
export function findPointer(head: Head, direction: Direction, meant: unknown): UndoPointer | Refusal {
  const pointer = head[direction];
  if (!pointer) return refuse("conflict", `There is nothing to ${direction}.`);
  if (meant === undefined || meant === pointer.original || meant === pointer.reverses) return pointer;
  return refuse("conflict", `Another entry is next to ${direction}: ${pointer.text}`);
}

/** A request stays answered when what it allowed is undone. */
export function isUndoable({ collection }: Change): boolean {
  return collection !== "requests";
}

function answersPrompt({ collection, after }: Change): boolean {
  return collection === "prompts" && after === null;
}

/** An undo reverses a command or a redo, and a redo reverses an undo. Nothing is rolled. */
export function reverse(play: Play, direction: Direction, reversed: Entry, original: Entry): void {
  // An undo goes back to before the command, and not to a question on its way.
  const changes = reversed.changes.filter((each) => isUndoable(each) && !(direction === "undo" && answersPrompt(each)));
  for (const change of changes) {
    // Sight is worked out again, since it also turns on who controls whom.
    if (change.collection === "sight") continue;
    if (change.collection === "remembered") {
      play.lookout.reverse(change);
      continue;
    }
    const combatant =
      change.collection === "combatants" && recordOn("before", change, play.state.combatants.get(change.id));
    if (combatant) play.draft.put("combatants", recalled(play, combatant));
    else restore(play.draft, change, "before");
  }
  const { heading } = original.projection;
  const seats = Object.keys(heading.seats ?? {});
  const witnesses = witnessesOf(play, changes, heading.public ? "everyone" : seats);
  const textFor = (sees: Sees): string => {
    const seat = seats.find((each) => sees([each]));
    const outsider = seat === undefined ? spectator : playerIn(seat);
    const told = valueFor(heading, sees(gmOnly) ? gm : outsider);
    return `${direction === "undo" ? "Undone" : "Redone"}: ${told?.text}`;
  };
  const lead = { type: direction, forced: false, whoKnowsSender: witnesses };
  play.report.clauses.push({ words: textFor, visibility: witnesses, lead, verbatim: true });
}

/**
 * A command that changed only secrets, such as healing that mended only silent damage, looked idle to the table.
 * An idle command cannot be undone, so to be told of this one's undoing would be to learn that there is a secret.
 */
function witnessesOf({ state, draft }: Play, changes: readonly Change[], sawOriginal: Visibility): Visibility {
  const asItSeems = ({ pools, conditions, thisRound, resources, recharging, ...rest }: Combatant) => ({
    ...rest,
    pools: Object.values(pools).map((pool) => pool.apparent ?? pool),
    conditions: conditions.filter(({ secret }) => !secret),
    resources: resources.map(({ spent, unseen, ...resource }) => ({ ...resource, spent: spent - unseen })),
    recharging: recharging.filter(({ secret }) => !secret),
    thisRound: thisRound.filter((source) => !state.clouds.get(source)?.secret),
  });
  const unaware: (string | null)[] = [];
  for (const { collection, id } of changes) {
    const [was, is] = [draft.before.combatants.get(id), state.combatants.get(id)];
    if (collection !== "combatants" || !was || !is || !isSameJson(asItSeems(was), asItSeems(is))) return sawOriginal;
    // Whoever paid for a silent deed knows of it.
    if (isSameJson([was.resources, was.recharging], [is.resources, is.recharging])) unaware.push(is.controller);
  }
  return sawOriginal === "everyone" ? gmOnly : sawOriginal.filter((seat) => !unaware.includes(seat));
}

/** Who controls whom lies outside undo. */
function recalled(play: Play, combatant: Combatant): Combatant {
  const { controller } = play.state.combatants.get(combatant.id) ?? combatant;
  const isSeatGone = controller !== null && !play.setup.seats.has(controller);
  return isSeatGone ? { ...combatant, controller: null, playable: false } : { ...combatant, controller };
}

/** The stacks once entry `seq` has reversed `pointer`. */
export function stacksAfter(
  direction: Direction,
  pointer: UndoPointer,
  reversed: Entry,
  seq: number,
): Pick<Head, Direction> {
  const top = { ...pointer, reverses: seq };
  return direction === "undo" ? { undo: reversed.beneath, redo: top } : { undo: top, redo: reversed.beneath };
}
