import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { type Checkpoint, loadCheckpoint, type Outcome, stateFor } from "@affray/shared/engine/checkpoint";
import { type ParsedCommand, readCommand } from "@affray/shared/engine/dispatch";
import { type Entry, headSince, logEntryFor, senderId, seqFor } from "@affray/shared/engine/entry";
import { entriesNeeded } from "@affray/shared/engine/history";
import { disclose } from "@affray/shared/engine/preparation";
import { type Resolution, resolve } from "@affray/shared/engine/resolve";
import type { Ruleset } from "@affray/shared/engine/ruleset";
import { onceFor } from "@affray/shared/once-for";
import type { Answer, Member, OpeningAnswer } from "@affray/shared/protocol/calls";
import type { LogPage } from "@affray/shared/protocol/log";
import { isSameJson } from "@affray/shared/protocol/plain-json";
import type { View } from "@affray/shared/protocol/view";
import { isRefusal, type Refusal, Refused, refuse } from "@affray/shared/refusal";
import { tableOf } from "@affray/shared/state/state";
import { viewerOf } from "@affray/shared/visibility/audience";
import { type ViewContext, viewOf, wallsOf } from "@affray/shared/visibility/views";
import type { Logger } from "pino";
import type { Metrics } from "../metrics.ts";
import { decode, startOf } from "../store/documents.ts";
import type { Cut, Journal, Reopened } from "../store/journal.ts";
import type { Appended, Full, StoredImage } from "../store/store.ts";
import { storageRefusals } from "../store/troubles.ts";
import { type Access, holderOf } from "./access.ts";
import { compiledBookOf } from "./compiled-book.ts";
import { cryptoDice } from "./crypto-dice.ts";
import { FairShare } from "./fair-share.ts";
import { byTheRules } from "./faulty-rules.ts";
import type { Lease } from "./placement.ts";
import { unauthorized, unavailable } from "./refusals.ts";
import { Watchers } from "./watchers.ts";

/** A member, and the digest of the token that it came in with. The token may stop working at any time. */
export interface Auth {
  member: Member;
  digest: string;
}

interface RoomEvents {
  /** Only once it is stored. */
  entry: [Entry];
  access: [];
  closed: [];
}

export interface RoomSurroundings {
  ruleset: Ruleset;
  lease: Lease;
  logger: Logger;
  metrics: Metrics;
  /** Whether it is held to a fair share of the process's time. */
  isRationed: boolean;
}

const mostWaiting = 1_000;
const backlog = refuse("rate-limited", `This table already has ${mostWaiting.toLocaleString("en")} commands waiting.`);

const seatNamesOf = onceFor(({ seats }: Access) => new Map(seats.map(({ id, name }) => [id, name])));

/** A room in memory: the one place where its commands run, one at a time, whichever way they came. */
export class LiveRoom extends EventEmitter<RoomEvents> {
  readonly id: string;
  readonly ruleset: Ruleset;
  readonly journal: Journal;
  readonly logger: Logger;
  readonly watchers = new Watchers();
  checkpoint: Checkpoint;
  access: Access;
  readonly #surroundings: RoomSurroundings;
  readonly #share = new FairShare();
  #hasClosed = false;
  #queue: Promise<unknown> = Promise.resolve();
  #waiting = 0;

  constructor({ journal, access, checkpoint }: Reopened, surroundings: RoomSurroundings) {
    super();
    this.id = journal.fencingToken.room;
    this.ruleset = surroundings.ruleset;
    this.journal = journal;
    this.logger = surroundings.logger.child({ room: this.id });
    this.checkpoint = checkpoint;
    this.access = access;
    this.#surroundings = surroundings;
  }

  /** True from the instant that the lease runs out, even before anyone has called `close`. */
  get isClosed(): boolean {
    return this.#hasClosed || this.#surroundings.lease.isOver();
  }

  /** Whether it has work to do, or anyone listening for its entries. */
  get isBusy(): boolean {
    return this.#waiting > 0 || this.listenerCount("entry") > 0;
  }

  admits(digest: string): boolean {
    return holderOf(this.access, digest) !== undefined;
  }

  viewContext(member: Member): ViewContext {
    return { ruleset: this.ruleset, state: stateFor(this.checkpoint, member), sees: viewerOf(member) };
  }

  seqFor(member: Member): number {
    return seqFor(this.checkpoint.head.counts, member);
  }

  view(member: Member): View {
    return viewOf(this.viewContext(member), this.seqFor(member));
  }

  /** A member's view where its log starts. */
  async opening(member: Member): Promise<OpeningAnswer | Refusal> {
    const stored = await this.journal.store.readRoom(this.id);
    if (!stored) return unauthorized;
    const start = loadCheckpoint(startOf(decode("founding", stored.founding)));
    const viewContext = { ruleset: this.ruleset, state: stateFor(start, member), sees: viewerOf(member) };
    const view = viewOf(viewContext, seqFor(start.head.counts, member));
    return { view, walls: wallsOf(viewContext), settings: tableOf(viewContext.state).settings };
  }

  /**
   * Comes before each call from a player or a spectator, so that it finds what the GM has prepared.
   * If that cannot be stored, the caller gets the table as it was last shown.
   */
  async expectWatcher(digest: string): Promise<void> {
    this.watchers.noteCall();
    if (this.checkpoint.shown) await this.#inTurn(digest, () => this.#disclose());
  }

  log(member: Member, after: number, limit: number): Promise<LogPage> {
    return this.journal.page(this.checkpoint.head, member, after, limit);
  }

  async command({ member, digest }: Auth, input: unknown): Promise<Answer | Refusal> {
    const start = performance.now();
    const parsed = byTheRules(this.logger, () => readCommand(compiledBookOf(this.ruleset), input));
    const answer = isRefusal(parsed) ? parsed : await this.#inTurn(digest, () => this.#carryOut(member, parsed));
    this.#surroundings.metrics.countCommand(isRefusal(answer) ? answer.error.code : "done", performance.now() - start);
    return answer;
  }

  /** Stores the access that `change` gives, unless it refuses. */
  changeAccess(digest: string, change: (access: Access) => Access | Refusal): Promise<Access | Refusal> {
    return this.#inTurn(digest, async () => {
      const access = change(this.access);
      if (isRefusal(access)) return access;
      if (!(await this.journal.saveAccess(access))) return this.#giveUp();
      this.access = access;
      this.emit("access");
      return access;
    });
  }

  saveImage(digest: string, image: StoredImage): Promise<Refusal | undefined> {
    return this.#inTurn(digest, async () => {
      const written = await this.journal.store.saveImage(this.journal.fencingToken, image);
      if (written === "stored") return undefined;
      return written === "stale" ? this.#giveUp() : storageRefusals[written];
    });
  }

  /** Makes a write in its turn among the commands. `work` gives false if the store finds this room's tenure stale. */
  write(digest: string, work: () => Promise<boolean>): Promise<Refusal | undefined> {
    return this.#inTurn(digest, async () => ((await work()) ? undefined : this.#giveUp()));
  }

  /** Gives whether there was anything left of the cut to drop. */
  dropOldest(digest: string, cut: Cut): Promise<boolean | Refusal> {
    return this.#inTurn(digest, async () => {
      const outcome = await this.journal.dropOldest(cut);
      this.checkpoint = { ...this.checkpoint, head: headSince(this.journal.start, this.checkpoint.head) };
      return outcome === "stale" ? this.#giveUp() : outcome === "dropped";
    });
  }

  /** Deletes the room from the store. */
  remove(digest: string): Promise<{ id: string } | Refusal> {
    return this.#inTurn(digest, async () => {
      if (!(await this.journal.store.remove(this.journal.fencingToken))) return this.#giveUp();
      this.close();
      return { id: this.id };
    });
  }

  /** Closes once the commands already taken have run. */
  async drain(): Promise<void> {
    this.#queue = this.#queue.then(() => this.close());
    await this.#queue;
  }

  /** Unloads the room. Its link opens it again from the journal. */
  close(): void {
    if (this.#hasClosed) return;
    this.#hasClosed = true;
    this.emit("closed");
  }

  #inTurn<T>(digest: string, work: () => Promise<T | Refusal>): Promise<T | Refusal> {
    if (this.#waiting >= mostWaiting) return Promise.resolve(backlog);
    this.#waiting++;
    const result = this.#queue.then(async () => {
      try {
        const restMs = this.#surroundings.isRationed ? this.#share.restMs : 0;
        if (restMs > 0) await sleep(restMs);
        if (this.isClosed) return this.#giveUp();
        return this.admits(digest) ? await work() : unauthorized;
      } catch (error) {
        if (error instanceof Refused) return error.refusal;
        this.logger.error({ reason: String(error) }, "A room could not finish its work");
        return this.#giveUp();
      } finally {
        this.#waiting--;
      }
    });
    // Holding the result itself would keep every room's last entry alive for the collector to copy.
    this.#queue = result.then(() => {});
    return result;
  }

  /** Whatever became of the last write, opening the room again finds out from the journal and fences off this one. */
  #giveUp(): Refusal {
    this.close();
    return unavailable;
  }

  /** A repeated key is rare, so it is looked for only once the rules or the store have said no. */
  async #carryOut(member: Member, parsed: ParsedCommand): Promise<Answer | Refusal> {
    const needed = member.role === "gm" ? entriesNeeded(this.checkpoint.head, parsed.command.type) : [];
    const recalled: Entry[] = [];
    for (const seq of needed) recalled.push(await this.journal.recall(this.checkpoint.head, seq));
    const resolution = this.#share.charge(() => this.#resolve(member, parsed, recalled));
    if (isRefusal(resolution)) return (await this.#firstAnswer(member, parsed)) ?? resolution;

    const { disclosure } = resolution;
    // A repeat tells the others nothing new, so it must not show them what has been prepared since.
    const repeated = disclosure && (await this.#firstAnswer(member, parsed));
    if (repeated) return repeated;

    for (const outcome of disclosure ? [disclosure, resolution] : [resolution]) {
      const appended = await this.#commit(outcome);
      if (appended === "stale") return this.#giveUp();
      if (appended === "repeated-key") return (await this.#firstAnswer(member, parsed)) ?? this.#giveUp();
      if (appended !== "stored") return appended;
    }
    // Someone may have arrived while the entry was being stored.
    if (this.watchers.isWatched) await this.#disclose();
    return answerOf(resolution.entry, member);
  }

  async #disclose(): Promise<void> {
    const { state, head, shown } = this.checkpoint;
    if (!shown) return;
    const disclosure = this.#share.charge(() => disclose(this.ruleset, this.checkpoint, Date.now()));
    if (!disclosure) this.checkpoint = { state, head: { ...head, withheld: false }, shown: undefined };
    else if ((await this.#commit(disclosure)) === "stale") this.close();
  }

  async #commit(outcome: Outcome): Promise<Exclude<Appended, Full> | Refusal> {
    const appended = await this.#share.charge(() => this.journal.append(outcome)).catch(refusalIn);
    if (appended === "room-full" || appended === "store-full") return storageRefusals[appended];
    if (appended !== "stored") return appended;
    const { state, head, shown, entry } = outcome;
    this.checkpoint = { state, head, shown };
    this.#share.charge(() => this.emit("entry", entry));
    return appended;
  }

  #resolve(sender: Member, parsed: ParsedCommand, recalled: Entry[]): Resolution | Refusal {
    const { ruleset } = this;
    const seats = seatNamesOf(this.access);
    const context = {
      ruleset,
      registry: compiledBookOf(ruleset),
      dice: cryptoDice,
      seats,
      sender,
      time: Date.now(),
      recalled,
      isWatched: this.watchers.isWatched,
    };
    return byTheRules(this.logger, () => resolve(this.checkpoint, parsed, context), parsed.command.type);
  }

  async #firstAnswer(member: Member, { command }: ParsedCommand): Promise<Answer | Refusal | undefined> {
    const first = command.key === undefined ? undefined : await this.journal.findByKey(senderId(member), command.key);
    if (!first) return undefined;
    if (isSameJson(first.command, JSON.parse(JSON.stringify(command)))) return answerOf(first, member);
    return refuse("conflict", "That key was already used for a different command.");
  }
}

function refusalIn(error: unknown): Refusal {
  if (error instanceof Refused) return error.refusal;
  throw error;
}

function answerOf(stored: Entry, member: Member): Answer {
  const entry = logEntryFor(stored, member);
  if (!entry) throw new Error("A sender always sees its own entry.");
  return { entry };
}
