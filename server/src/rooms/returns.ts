import { randomInt } from "node:crypto";
import { EventEmitter } from "node:events";
import { limits } from "@affray/shared/limits";
import { onceFor } from "@affray/shared/once-for";
import type { ReturnAnswer, WaitingReturn } from "@affray/shared/protocol/calls";
import { isRefusal, type Refusal, refuse } from "@affray/shared/refusal";
import { digestOf, holderOf, type Seat } from "./access.ts";
import type { Auth, LiveRoom } from "./live-room.ts";
import { lookAlikeTest } from "./seat-names.ts";
import { setSeatDigest, tokenInUse } from "./seating.ts";

interface Asker {
  /** The digest of the invite that it came with. */
  invite: string;
  address: string;
}

interface Return extends WaitingReturn, Asker {
  isDeclined: boolean;
  expiry: NodeJS.Timeout;
}

const noSuchPlayer = refuse("not-found", "Nobody at this table has that name. Ask your GM how it is spelt.");
const declined = refuse("forbidden", "The GM did not let you in.");
const crowded = refuse("rate-limited", "Too many people are waiting to be let back in to this table.");

/**
 * Players who ask for their seats back, each under the digest of a token of its own making, which opens nothing until
 * the GM agrees. Nothing is stored before then: an asker keeps asking, and so outlasts a restart.
 */
class Returns extends EventEmitter<{ change: [] }> {
  readonly #room: LiveRoom;
  readonly #byDigest = new Map<string, Return>();

  constructor(room: LiveRoom) {
    super();
    this.#room = room;
    room.on("access", () => {
      for (const [digest, { invite, seat }] of this.#byDigest) {
        const isOpen = room.admits(invite) && room.access.seats.some(({ id }) => id === seat);
        if (!isOpen || room.admits(digest)) this.#drop(digest);
      }
    });
    room.once("closed", () => {
      for (const { expiry } of this.#byDigest.values()) clearTimeout(expiry);
    });
  }

  get waiting(): WaitingReturn[] {
    return [...this.#byDigest.values()].flatMap(({ code, seat, isDeclined }) => (isDeclined ? [] : { code, seat }));
  }

  ask({ name, token }: { name: string; token: string }, asker: Asker): ReturnAnswer | Refusal {
    const digest = digestOf(token);
    const holder = holderOf(this.#room.access, digest);
    if (holder) return holder.role === "player" ? { state: "admitted" } : tokenInUse;
    const asked = this.#byDigest.get(digest) ?? this.#add(name, digest, asker);
    if (isRefusal(asked)) return asked;
    if (asked.isDeclined) return declined;
    asked.expiry.refresh();
    return { state: "waiting", code: asked.code };
  }

  withdraw(token: string): void {
    const asked = this.#byDigest.get(digestOf(token));
    if (!asked) return;
    asked.isDeclined = true;
    this.emit("change");
  }

  /** One that is declined stays until it expires, so that it counts against its address. */
  async answer(gm: Auth, code: string, admit: boolean): Promise<Refusal | undefined> {
    const [digest, asked] = [...this.#byDigest].find(([, each]) => each.code === code && !each.isDeclined) ?? [];
    if (!digest || !asked) return refuse("not-found", "Nobody is waiting with that code.");
    if (admit) {
      const changed = await this.#room.changeAccess(gm.digest, (access) =>
        holderOf(access, digest) ? tokenInUse : setSeatDigest(access, asked.seat, digest),
      );
      if (isRefusal(changed)) return changed;
    }
    // Of those who claimed one seat, the rest were not its player.
    for (const each of this.#byDigest.values())
      each.isDeclined ||= each === asked || (admit && each.seat === asked.seat);
    this.emit("change");
  }

  #add(name: string, digest: string, asker: Asker): Return | Refusal {
    const all = [...this.#byDigest.values()];
    const fromThere = all.filter(({ address }) => address === asker.address);
    if (all.length >= limits.returns || fromThere.length >= limits.returnsPerAddress) return crowded;
    const seat = this.#seatNamed(name);
    if (!seat) return noSuchPlayer;
    let code: string;
    do code = String(randomInt(1_000, 10_000));
    while (all.some((each) => each.code === code));
    const expiry = setTimeout(() => this.#drop(digest), limits.returnMinutes * 60_000).unref();
    const asked = { ...asker, code, seat: seat.id, isDeclined: false, expiry };
    this.#byDigest.set(digest, asked);
    this.emit("change");
    return asked;
  }

  /** A table of format 1 can have a name twice, and then the seat that has a character is the one to return to. */
  #seatNamed(name: string): Seat | undefined {
    const isAlike = lookAlikeTest([name]);
    const alike = this.#room.access.seats.filter((seat) => isAlike(seat.name));
    const exact = alike.filter((seat) => seat.name === name);
    const seats = exact.length > 0 ? exact : alike;
    const combatants = [...this.#room.checkpoint.state.combatants.values()];
    return seats.find(({ id }) => combatants.some(({ controller }) => controller === id)) ?? seats[0];
  }

  #drop(digest: string): void {
    clearTimeout(this.#byDigest.get(digest)?.expiry);
    this.#byDigest.delete(digest);
    this.emit("change");
  }
}

export const returnsOf: (room: LiveRoom) => Returns = onceFor((room: LiveRoom) => new Returns(room));
