import type { Member } from "../protocol/calls.ts";
import { foremost, isRefusal, type Refusal, refuse } from "../refusal.ts";
import type { Change } from "../state/change.ts";
import { checkFoggedWalls } from "../visibility/fogged-walls.ts";
import { show } from "../visibility/projection.ts";
import { type Outcome, type Position, positionAfter } from "./checkpoint.ts";
import { authorise, carryOut, fieldOf, type Order } from "./dispatch.ts";
import { countsAfter, type Entry, type Head, senderId } from "./entry.ts";
import { type Direction, directionOf, findMark, isUndoable, reverse, stacksAfter } from "./history.ts";
import { Play, type Setup } from "./play.ts";
import { disclose, forGmAlone, hasAudience, isPreparation } from "./preparation.ts";

export interface Occasion extends Setup {
  sender: Member;
  time: number;
  /** The entries that `entriesNeeded` names. */
  recalled?: readonly Entry[];
  /** Whether a player or a spectator is following the table just now. */
  isWatched: boolean;
}

export interface Resolution extends Outcome {
  /** What the GM had prepared unwatched. It must be stored, and told, before the command's own entry. */
  disclosure?: Outcome;
}

/** The rules, as one pure function: a position and a command give the next position and its entry, or a refusal. */
export function resolve(position: Position, order: Order, occasion: Occasion): Resolution | Refusal {
  const { state, head } = position;
  const { sender } = occasion;
  const play = new Play(occasion, state, sender, order.command.rolls);
  const forbidden = authorise(play, sender, order);
  if (forbidden) return forbidden;

  const direction = directionOf(order.command.type);
  if (direction) return stepBack(play, position, direction, order, occasion);

  const refusal = attempt(play, sender, order);
  if (refusal) return refusal;
  return conclude(play, position, order, occasion, (seq, text, changes) => {
    if (order.rule.aside) return { undo: head.undo, redo: head.redo, beneath: null };
    if (!changes.some(isUndoable)) return { undo: head.undo, redo: null, beneath: null };
    return { undo: { reverses: seq, original: seq, text, scene: play.intent.scene }, redo: null, beneath: head.undo };
  });
}

/** Carries out an authorised command on a play, and gives the refusal if there is one. */
export function attempt(play: Play, sender: Member, order: Order): Refusal | undefined {
  const paused = order.rule.aside ? undefined : checkPause(play, sender);
  const refusal = carryOut(play, sender, order);
  const { before, state } = play.draft;
  const hasRedrawn = state.walls !== before.walls || state.scenes !== before.scenes;
  return foremost(paused, refusal, play.fault, hasRedrawn && checkFoggedWalls(state));
}

export function checkPause({ state }: Play, { role }: Member): Refusal | undefined {
  return role !== "gm" && state.pause.size > 0 ? refuse("cannot-act", "The GM has paused the table.") : undefined;
}

function stepBack(
  play: Play,
  position: Position,
  direction: Direction,
  order: Order,
  occasion: Occasion,
): Resolution | Refusal {
  const { head } = position;
  const mark = findMark(head, direction, fieldOf(order.command, "seq"));
  if (isRefusal(mark)) return mark;
  const recall = (seq: number): Entry => {
    const entry = occasion.recalled?.find((each) => each.head.counts.gm === seq);
    if (!entry) throw new Error(`Entry ${seq} was needed for the ${direction}.`);
    return entry;
  };
  const [reversed, original] = [recall(mark.reverses), recall(mark.original)];
  reverse(play, direction, reversed, original);
  return conclude(play, position, order, occasion, (seq) => ({
    ...stacksAfter(direction, mark, reversed, seq),
    beneath: head[direction === "undo" ? "redo" : "undo"],
    original: original.head.counts,
  }));
}

type Stacks = Pick<Head, Direction> & Pick<Entry, "beneath" | "original">;

function conclude(
  { draft, report }: Play,
  position: Position,
  { command }: Order,
  { ruleset, sender, time, isWatched }: Occasion,
  stacksFor: (seq: number, text: string, changes: readonly Change[]) => Stacks,
): Resolution {
  const changes = draft.changes();
  const transition = { ruleset, before: draft.before, after: draft.state, changes };
  const whole = show(report, transition, sender);
  const isWithheld = !isWatched && hasAudience(whole) && isPreparation(sender, command, transition);
  const showing = isWithheld ? forGmAlone(whole) : whole;
  const disclosure = hasAudience(showing) ? disclose(ruleset, position, time) : undefined;
  const from = disclosure ?? position;

  const seq = from.head.seq + 1;
  const counts = countsAfter(from.head.counts, showing);
  const line = (showing.heading.gm ?? showing.heading.public)?.text ?? "";
  const { undo, redo, beneath, original } = stacksFor(counts.gm, line, changes);
  const withheld = isWithheld || (from.head.withheld && !hasAudience(showing));
  const head = { seq, counts, undo, redo, withheld };
  const entry: Entry = { seq, time, sender: senderId(sender), command, changes, showing, head, beneath };
  if (original) entry.original = original;
  return { ...positionAfter(from, head, draft.state), entry, disclosure };
}
