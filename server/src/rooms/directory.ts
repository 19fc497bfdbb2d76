import { openingOf } from "@affray/shared/encounter/opening";
import type { Ruleset } from "@affray/shared/encounter/ruleset";
import type { CreatedRoom, NewRoom } from "@affray/shared/protocol/calls";
import { isRefusal, type Refusal, refuse } from "@affray/shared/refusal";
import type { Logger } from "pino";
import { decode, encode } from "../store/documents.ts";
import { Journal } from "../store/journal.ts";
import type { NewStoredRoom, Store } from "../store/store.ts";
import { type Access, accessFor, digestOf, type Holder, holderOf, newId, newToken, tokensOf } from "./access.ts";
import { LiveRoom } from "./live-room.ts";
import { storageRefusals, unauthorized, unavailable } from "./refusals.ts";

export interface Admission {
  room: LiveRoom;
  holder: Holder;
  digest: string;
}

export interface DirectoryOptions {
  store: Store;
  rulesets: readonly Ruleset[];
  logger: Logger;
  idleMs: number;
}

interface Loaded {
  room: LiveRoom;
  idleTimer: NodeJS.Timeout;
}

/** The rooms of this process: it makes them, opens them when a token asks, and unloads them when idle. */
export class Directory {
  readonly #options: DirectoryOptions;
  readonly #loaded = new Map<string, Loaded>();
  readonly #opening = new Map<string, Promise<Loaded | undefined>>();
  #isClosed = false;

  constructor(options: DirectoryOptions) {
    this.#options = options;
  }

  get size(): number {
    return this.#loaded.size;
  }

  async create({ ruleset: game, name, settings, sample }: NewRoom): Promise<Omit<CreatedRoom, "links"> | Refusal> {
    const { rulesets } = this.#options;
    const ruleset = rulesets.find(({ id }) => id === game);
    if (!ruleset)
      return refuse("invalid", `There is no ruleset "${game}"; use ${rulesets.map(({ id }) => id).join(", ")}.`);
    const fight = sample ? ruleset.sample : undefined;
    if (sample && !fight) return refuse("invalid", `${ruleset.name} has no sample fight.`);
    const opening = openingOf(ruleset, { name: name ?? fight?.name, settings, commands: fight?.commands });
    if (isRefusal(opening)) return opening;
    return this.found({ founding: encode("founding", { ruleset: game, opening }) });
  }

  /** Stores a new room under a new id and new tokens. */
  async found(
    contents: Omit<NewStoredRoom, "id" | "access">,
    seats: Access["seats"] = [],
  ): Promise<Omit<CreatedRoom, "links"> | Refusal> {
    const [id, gmToken] = [newId(), newToken()];
    const access = accessFor(gmToken, { seats });
    const outcome = await this.#options.store.create({ ...contents, id, access: encode("access", access) });
    if (outcome === "exists") return unavailable;
    return outcome === "stored" ? { id, tokens: tokensOf(access, gmToken) } : storageRefusals[outcome];
  }

  /** A room is loaded only for a token that opens it, and an unknown room looks like a wrong token. */
  async admit(id: string, token: string): Promise<Admission | Refusal> {
    const digest = digestOf(token);
    let loaded = this.#loaded.get(id);
    if (!loaded?.room.admits(digest)) {
      const stored = await this.#options.store.readAccess(id);
      if (stored === undefined || !holderOf(decode("access", stored), digest)) return unauthorized;
      // The store knows a token that the loaded room does not: the operator has issued a new link.
      if (loaded && !loaded.room.admits(digest)) await loaded.room.drain();
      if (this.#isClosed) return unavailable;
      loaded = this.#loaded.get(id) ?? (await this.#openOnce(id));
    }
    const holder = loaded && holderOf(loaded.room.access, digest);
    if (!loaded || !holder) return unauthorized;
    loaded.idleTimer.refresh();
    return { room: loaded.room, holder, digest };
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.allSettled(this.#opening.values());
    await Promise.all(Array.from(this.#loaded.values(), ({ room }) => room.drain()));
  }

  #openOnce(id: string): Promise<Loaded | undefined> {
    const opening = this.#opening.get(id) ?? this.#open(id).finally(() => this.#opening.delete(id));
    this.#opening.set(id, opening);
    return opening;
  }

  async #open(id: string): Promise<Loaded | undefined> {
    const { store, rulesets, logger, idleMs } = this.#options;
    const reopened = await Journal.open(store, id);
    if (!reopened) return undefined;
    const ruleset = rulesets.find((each) => each.id === reopened.ruleset);
    if (!ruleset) throw new Error(`Room ${id} plays "${reopened.ruleset}", which this server does not have.`);
    const room = new LiveRoom(reopened, ruleset, logger);
    const idleTimer: NodeJS.Timeout = setTimeout(() => {
      if (room.listenerCount("entry") > 0) idleTimer.refresh();
      else void room.drain();
    }, idleMs).unref();
    room.once("closed", () => {
      clearTimeout(idleTimer);
      this.#loaded.delete(id);
    });
    const loaded = { room, idleTimer };
    this.#loaded.set(id, loaded);
    return loaded;
  }
}
