import { setTimeout as sleep } from "node:timers/promises";
import { openingOf } from "@affray/shared/commands/opening";
import type { Ruleset } from "@affray/shared/engine/ruleset";
import type { CreatedRoom, NewRoom } from "@affray/shared/protocol/calls";
import { isRefusal, type Refusal, Refused, refuse } from "@affray/shared/refusal";
import type { Logger } from "pino";
import type { Config } from "../config.ts";
import type { Metrics } from "../metrics.ts";
import { decode, encode, foundingOf } from "../store/documents.ts";
import { Journal } from "../store/journal.ts";
import type { Store } from "../store/store.ts";
import { storageRefusals } from "../store/troubles.ts";
import { accessFor, digestOf, type Holder, holderOf, isGm, newId, newToken, tokensOf } from "./access.ts";
import { byTheRules } from "./faulty-rules.ts";
import { LiveRoom } from "./live-room.ts";
import type { Lease, Peer, Placement } from "./placement.ts";
import { unauthorized, unavailable } from "./refusals.ts";

export interface Admission {
  room: LiveRoom;
  holder: Holder;
  digest: string;
}

export interface DirectoryOptions {
  store: Store;
  placement: Placement;
  rulesets: readonly Ruleset[];
  logger: Logger;
  metrics: Metrics;
  config: Pick<Config, "idleMs" | "rateLimits">;
}

/** How soon the sockets of a room learn that another writer has opened it. */
const sweepMs = 2_000;
/** How often abandoned imports, and deletions that were cut off, are erased. */
const erasingMs = 60_000;
const erasingPatienceMs = 10_000;

function notServed(game: string): Refusal {
  const remedy = "Nothing is lost: it opens again once the server is started with that game's module (--game).";
  return refuse("conflict", `This table plays "${game}", which this server does not have now. ${remedy}`);
}

interface Loaded {
  room: LiveRoom;
  idleTimer: NodeJS.Timeout;
}

/** The rooms of this process: it makes them, opens them when a token asks, and unloads them when idle. */
export class Directory {
  readonly #options: DirectoryOptions;
  readonly #loaded = new Map<string, Loaded>();
  readonly #opening = new Map<string, Promise<void>>();
  #sweeper: NodeJS.Timeout | undefined;
  #eraser: NodeJS.Timeout | undefined;

  constructor(options: DirectoryOptions) {
    this.#options = options;
  }

  get isOpen(): boolean {
    return this.#sweeper !== undefined;
  }

  get size(): number {
    return this.#loaded.size;
  }

  async create({ ruleset: game, name, settings, sample }: NewRoom): Promise<Omit<CreatedRoom, "links"> | Refusal> {
    const { rulesets, store, logger } = this.#options;
    const ruleset = rulesets.find(({ id }) => id === game);
    if (!ruleset)
      return refuse("invalid", `There is no ruleset "${game}"; use ${rulesets.map(({ id }) => id).join(", ")}.`);
    const fight = sample ? ruleset.sample : undefined;
    if (sample && !fight) return refuse("invalid", `${ruleset.name} has no sample fight.`);
    const opening = byTheRules(logger, () =>
      openingOf(ruleset, { name: name ?? fight?.name, settings, commands: fight?.commands }),
    );
    if (isRefusal(opening)) return opening;
    const [id, gmToken] = [newId(), newToken()];
    const access = accessFor(gmToken);
    const founding = encode("founding", foundingOf(game, opening));
    const outcome = await store.create({ id, founding, access: encode("access", access) });
    if (outcome === "exists") return unavailable;
    return outcome === "stored" ? { id, tokens: tokensOf(access, gmToken) } : storageRefusals[outcome];
  }

  /** Deletes a room that is too damaged to open, for its GM. */
  async removeUnopened(id: string, token: string): Promise<{ id: string } | Refusal> {
    const { store } = this.#options;
    const [stored, [epoch = 0]] = await Promise.all([store.readAccess(id), store.readEpochs([id])]);
    if (stored === undefined || !isGm(decode("access", stored), digestOf(token))) return unauthorized;
    if (!(await store.remove({ room: id, epoch }))) return unavailable;
    await this.erase();
    return { id };
  }

  /** Clears what has been deleted out of the store's files. Nobody waits for more than the start of a long job. */
  async erase(): Promise<void> {
    const { store, logger } = this.#options;
    const erasing = store.erase().catch((error: unknown) => {
      logger.debug({ reason: String(error) }, "Erasing will be tried again");
    });
    await Promise.race([erasing, sleep(erasingPatienceMs, undefined, { ref: false })]);
  }

  /** A room is loaded only for a token that opens it, and an unknown room looks like a wrong token. */
  admit(id: string, token: string): Promise<Admission | { peer: Peer } | Refusal> {
    return this.#admit(id, digestOf(token));
  }

  /** For the operator, who needs no token. */
  async admitAsGm(id: string): Promise<Admission | { peer: Peer } | Refusal> {
    const stored = await this.#options.store.readAccess(id);
    if (stored === undefined) return refuse("not-found", "There is no such table.");
    return this.#admit(id, decode("access", stored).gm);
  }

  async #admit(id: string, digest: string): Promise<Admission | { peer: Peer } | Refusal> {
    const { store, placement } = this.#options;
    const held = this.#loaded.get(id);
    if (held) await this.#closeOutdated([held.room]);
    if (!this.#loaded.has(id)) {
      const stored = await store.readAccess(id);
      if (stored === undefined || !holderOf(decode("access", stored), digest)) return unauthorized;
      const place = await placement.locate(id);
      if ("peer" in place) return place;
      if (!this.isOpen || place.lease.isOver()) return unavailable;
      if (!this.#loaded.has(id)) await this.#openOnce(id, place.lease);
    }
    const loaded = this.#loaded.get(id);
    if (!loaded || loaded.room.isClosed) return unavailable;
    const holder = holderOf(loaded.room.access, digest);
    if (!holder) return unauthorized;
    loaded.idleTimer.refresh();
    if (holder.role === "player" || holder.role === "spectator") await loaded.room.expectWatcher(digest);
    return loaded.room.isClosed ? unavailable : { room: loaded.room, holder, digest };
  }

  open(): void {
    // While the store is away there is nothing to learn from it.
    this.#sweeper = setInterval(() => this.#closeOutdated(this.#rooms()).catch(() => {}), sweepMs).unref();
    this.#eraser = setInterval(() => this.erase(), erasingMs).unref();
    void this.erase();
  }

  /** Closes the rooms whose lease has ended. */
  checkLeases(): void {
    for (const room of this.#rooms()) if (room.isClosed) room.close();
  }

  async close(): Promise<void> {
    clearInterval(this.#sweeper);
    clearInterval(this.#eraser);
    this.#sweeper = undefined;
    await Promise.allSettled(this.#opening.values());
    await Promise.all(this.#rooms().map((room) => room.drain()));
  }

  #rooms(): LiveRoom[] {
    return Array.from(this.#loaded.values(), ({ room }) => room);
  }

  /** Another writer may have opened a room: the operator's `relink`, or a second server on the same SQLite folder. */
  async #closeOutdated(rooms: readonly LiveRoom[]): Promise<void> {
    const epochs = await this.#options.store.readEpochs(rooms.map(({ id }) => id));
    for (const [index, room] of rooms.entries()) {
      if (room.isClosed || room.journal.fencingToken.epoch !== epochs[index]) room.close();
    }
  }

  #openOnce(id: string, lease: Lease): Promise<void> {
    const opening = this.#opening.get(id) ?? this.#open(id, lease).finally(() => this.#opening.delete(id));
    this.#opening.set(id, opening);
    return opening;
  }

  async #open(id: string, lease: Lease): Promise<void> {
    const { store, placement, rulesets, logger, metrics, config } = this.#options;
    const reopened = await Journal.open(store, id);
    if (!reopened) return;
    const ruleset = rulesets.find((each) => each.id === reopened.ruleset);
    if (!ruleset) {
      // Another process of a cluster may have the game.
      placement.release(id);
      throw new Refused(notServed(reopened.ruleset));
    }
    const room = new LiveRoom(reopened, { ruleset, lease, logger, metrics, isRationed: config.rateLimits });
    const idleTimer: NodeJS.Timeout = setTimeout(() => {
      if (room.isBusy) return idleTimer.refresh();
      room.close();
      placement.release(id);
    }, config.idleMs).unref();
    room.once("closed", () => {
      clearTimeout(idleTimer);
      this.#loaded.delete(id);
      logger.info({ room: id }, "Closed a room");
    });
    this.#loaded.set(id, { room, idleTimer });
    logger.info({ room: id, epoch: reopened.journal.fencingToken.epoch }, "Opened a room");
  }
}
