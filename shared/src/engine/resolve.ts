import type { Member } from "../protocol/calls.ts";
import { commandSchemas, type Envelope } from "../protocol/commands.ts";
import { isRefusal, type Refusal } from "../refusal.ts";
import type { Change } from "../state/change.ts";
import type { State } from "../state/state.ts";
import { project } from "../visibility/projection.ts";
import { attempt, checkPause } from "./attempt.ts";
import { type Checkpoint, checkpointAfter, type Outcome } from "./checkpoint.ts";
import { authorise, fieldOf, type ParsedCommand } from "./dispatch.ts";
import { countsAfter, type Entry, type Head, senderId } from "./entry.ts";
import { type Direction, directionOf, findPointer, isUndoable, reverse, stacksAfter } from "./history.ts";
import { Play, type Setup } from "./play.ts";
import { disclose, forGmAlone, hasAudience, isPreparation } from "./preparation.ts";
import { type Deed, resume, suspendIfAsking } from "./suspension.ts";

export interface CommandContext extends Setup {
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

/** The rules, as one pure function: a checkpoint and a command give the next checkpoint and its entry, or a refusal. */
export function resolve(checkpoint: Checkpoint, parsed: ParsedCommand, context: CommandContext): Resolution | Refusal {
  const { state, head } = checkpoint;
  const { sender } = context;
  const play = new Play(context, state, sender, parsed.command.rolls);
  const forbidden = authorise(play, sender, parsed);
  if (forbidden) return forbidden;

  const direction = directionOf(parsed.command.type);
  if (direction) return stepBack(play, checkpoint, direction, parsed, context);

  if (parsed.command.type === "respond") return respond(play, checkpoint, parsed, context);

  const refusal = attempt(play, sender, parsed);
  if (refusal) return refusal;
  const deed = { play: suspendIfAsking(play, sender, parsed.command), sender };
  return conclude(deed, checkpoint, parsed, context, (seq, text, changes) => {
    if (parsed.rule.outOfGame) return { undo: head.undo, redo: head.redo, beneath: null };
    if (!changes.some(isUndoable)) return { undo: head.undo, redo: null, beneath: null };
    return { undo: { reverses: seq, original: seq, text, scene: play.intent.scene }, redo: null, beneath: head.undo };
  });
}

/** Each response takes the place on the undo stack of the entry that asked, so a command is one undo however long. */
function respond(
  play: Play,
  checkpoint: Checkpoint,
  parsed: ParsedCommand,
  context: CommandContext,
): Resolution | Refusal {
  const deed = checkPause(play, context.sender) ?? resume(play, commandSchemas.respond.parse(parsed.command));
  if (isRefusal(deed)) return deed;
  const { undo } = checkpoint.head;
  const beneath = undo && recall(context, undo.reverses).beneath;
  return conclude(deed, checkpoint, parsed, context, (seq, text) => ({
    undo: { reverses: seq, original: seq, text, scene: deed.play.intent.scene },
    redo: null,
    beneath,
  }));
}

function recall({ recalled }: CommandContext, seq: number): Entry {
  const entry = recalled?.find((each) => each.head.counts.gm === seq);
  if (!entry) throw new Error(`Entry ${seq} was needed, and not recalled.`);
  return entry;
}

function stepBack(
  play: Play,
  checkpoint: Checkpoint,
  direction: Direction,
  parsed: ParsedCommand,
  context: CommandContext,
): Resolution | Refusal {
  const { head } = checkpoint;
  const pointer = findPointer(head, direction, fieldOf(parsed.command, "seq"));
  if (isRefusal(pointer)) return pointer;
  const [reversed, original] = [recall(context, pointer.reverses), recall(context, pointer.original)];
  reverse(play, direction, reversed, original);
  return conclude({ play, sender: context.sender }, checkpoint, parsed, context, (seq) => ({
    ...stacksAfter(direction, pointer, reversed, seq),
    beneath: head[direction === "undo" ? "redo" : "undo"],
    original: original.head.counts,
  }));
}

type Stacks = Pick<Head, Direction> & Pick<Entry, "beneath" | "original">;

/** `shown` is given during unwatched preparation. An undo or a redo brings its own memories. */
function settleSight({ draft, lookout }: Play, { type }: Envelope, shown: State | undefined): void {
  if (draft.state === draft.before) return;
  lookout.look();
  if (!directionOf(type)) {
    if (shown) lookout.settleUnwatched(shown, type);
    else lookout.settle();
  }
  lookout.prune();
}

function conclude(
  { play, sender: doer }: Deed,
  checkpoint: Checkpoint,
  { command }: ParsedCommand,
  { ruleset, sender, time, isWatched }: CommandContext,
  stacksFor: (seq: number, text: string, changes: readonly Change[]) => Stacks,
): Resolution {
  const { draft, report } = play;
  const isUnwatched = !isWatched && isPreparation(sender, command, { before: draft.before, after: draft.state });
  settleSight(play, command, isUnwatched ? (checkpoint.shown ?? checkpoint.state) : undefined);
  const changes = draft.changes();
  const transition = { ruleset, before: draft.before, after: draft.state, changes };
  const whole = project(report, transition, doer);
  const isWithheld = isUnwatched && hasAudience(whole);
  const projection = isWithheld ? forGmAlone(whole) : whole;
  const disclosure = hasAudience(projection) ? disclose(ruleset, checkpoint, time) : undefined;
  const from = disclosure ?? checkpoint;

  const seq = from.head.seq + 1;
  const counts = countsAfter(from.head.counts, projection);
  const line = (projection.heading.gm ?? projection.heading.public)?.text ?? "";
  const { undo, redo, beneath, original } = stacksFor(counts.gm, line, changes);
  const withheld = isWithheld || (from.head.withheld && !hasAudience(projection));
  const head = { seq, counts, undo, redo, withheld };
  const entry: Entry = { seq, time, sender: senderId(sender), command, changes, projection, head, beneath };
  if (original) entry.original = original;
  const { state, shown } = checkpointAfter(from, head, draft.state);
  return { state, head, shown, entry, disclosure };
}
