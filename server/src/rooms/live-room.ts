import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { fullRegistryOf } from "@affray/shared/autoplay/command";
import { type Checkpoint, loadCheckpoint, stateFor } from "@affray/shared/engine/checkpoint";
import { readCommand } from "@affray/shared/engine/dispatch";
import { type Entry, headSince, seqFor } from "@affray/shared/engine/entry";
import type { Ruleset } from "@affray/shared/engine/ruleset";
import type { Answer, Member, OpeningAnswer } from "@affray/shared/protocol/calls";
import type { LogPage } from "@affray/shared/protocol/log";
import type { View } from "@affray/shared/protocol/view";
import { isRefusal, type Refusal, Refused, refuse } from "@affray/shared/refusal";
import { tableOf } from "@affray/shared/state/state";
import { viewerOf } from "@affray/shared/visibility/audience";
import { type ViewContext, viewOf, wallsOf } from "@affray/shared/visibility/views";
import type { Logger } from "pino";
import type { Metrics } from "../metrics.ts";
import { decode, startOf } from "../store/documents.ts";
import type { Cut, Journal, Reopened } from "../store/journal.ts";
import type { StoredImage } from "../store/store.ts";
import { storageRefusals } from "../store/troubles.ts";
import { type Access, holderOf } from "./access.ts";
import { carryOut, disclosePrepared } from "./carrying-out.ts";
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

/** A room in memory: the one place where its commands run, one at a time, whichever way they came. */
export class LiveRoom extends EventEmitter<RoomEvents> {
  readonly id: string;
  readonly ruleset: Ruleset;
  readonly journal: Journal;
  readonly logger: Logger;
  readonly watchers = new Watchers();
  readonly share = new FairShare();
  checkpoint: Checkpoint;
  access: Access;
  readonly #surroundings: RoomSurroundings;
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
    if (this.checkpoint.shown) await this.#inTurn(digest, () => disclosePrepared(this));
  }

  log(member: Member, after: number, limit: number): Promise<LogPage> {
    return this.journal.page(this.checkpoint.head, member, after, limit);
  }

  async command({ member, digest }: Auth, input: unknown): Promise<Answer | Refusal> {
    const start = performance.now();
    const parsed = byTheRules(this.logger, () => readCommand(fullRegistryOf(this.ruleset), input));
    const answer = isRefusal(parsed) ? parsed : await this.#inTurn(digest, () => carryOut(this, member, parsed));
    this.#surroundings.metrics.countCommand(isRefusal(answer) ? answer.error.code : "done", performance.now() - start);
    return answer;
  }

  /** Stores the access that `change` gives, unless it refuses. */
  changeAccess(digest: string, change: (access: Access) => Access | Refusal): Promise<Access | Refusal> {
    return this.#inTurn(digest, async () => {
      const access = change(this.access);
      if (isRefusal(access)) return access;
      if (!(await this.journal.saveAccess(access))) return this.giveUp();
      this.access = access;
      this.emit("access");
      return access;
    });
  }

  saveImage(digest: string, image: StoredImage): Promise<Refusal | undefined> {
    return this.#inTurn(digest, async () => {
      const written = await this.journal.store.saveImage(this.journal.fencingToken, image);
      if (written === "stored") return undefined;
      return written === "stale" ? this.giveUp() : storageRefusals[written];
    });
  }

  /** Makes a write in its turn among the commands. `work` gives false if the store finds this room's epoch stale. */
  write(digest: string, work: () => Promise<boolean>): Promise<Refusal | undefined> {
    return this.#inTurn(digest, async () => ((await work()) ? undefined : this.giveUp()));
  }

  /** Gives whether there was anything left of the cut to drop. */
  dropOldest(digest: string, cut: Cut): Promise<boolean | Refusal> {
    return this.#inTurn(digest, async () => {
      const outcome = await this.journal.dropOldest(cut);
      this.checkpoint = { ...this.checkpoint, head: headSince(this.journal.start, this.checkpoint.head) };
      return outcome === "stale" ? this.giveUp() : outcome === "dropped";
    });
  }

  /** Deletes the room from the store. */
  remove(digest: string): Promise<{ id: string } | Refusal> {
    return this.#inTurn(digest, async () => {
      if (!(await this.journal.store.remove(this.journal.fencingToken))) return this.giveUp();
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

  /** Whatever became of the last write, opening the room again finds out from the journal and fences off this one. */
  giveUp(): Refusal {
    this.close();
    return unavailable;
  }

  #inTurn<T>(digest: string, work: () => Promise<T | Refusal>): Promise<T | Refusal> {
    if (this.#waiting >= mostWaiting) return Promise.resolve(backlog);
    this.#waiting++;
    const result = this.#queue.then(async () => {
      try {
        const restMs = this.#surroundings.isRationed ? this.share.restMs : 0;
        if (restMs > 0) await sleep(restMs);
        if (this.isClosed) return this.giveUp();
        return this.admits(digest) ? await work() : unauthorized;
      } catch (error) {
        if (error instanceof Refused) return error.refusal;
        this.logger.error({ reason: String(error) }, "A room could not finish its work");
        return this.giveUp();
      } finally {
        this.#waiting--;
      }
    });
    // Holding the result itself would keep every room's last entry alive for the collector to copy.
    this.#queue = result.then(() => {});
    return result;
  }
}
