import { framed, sendFramed } from "./outflow.ts";
import type { Telling } from "./telling.ts";
import type { Visitor } from "./visitor.ts";

/** What one audience's clients are sent at one time: a patch, then the entries that explain it. */
export class Bulletin {
  readonly patch: Uint8Array;
  readonly #tellings: readonly Telling[];
  #plain: Buffer | undefined;
  #packed: Buffer | undefined;

  constructor(patch: Uint8Array, tellings: readonly Telling[]) {
    this.patch = patch;
    this.#tellings = tellings;
  }

  frames(isPacked: boolean): Buffer {
    const frames =
      (isPacked ? this.#packed : this.#plain) ??
      framed([this.patch, ...this.#tellings.map((each) => each.message(isPacked))]);
    if (isPacked) this.#packed = frames;
    else this.#plain = frames;
    return frames;
  }

  sendTo(client: Visitor): void {
    const { userData } = client;
    if (userData) userData.lastSent = this.#tellings.at(-1)?.seen.seq;
    sendFramed(client, this.frames(userData !== undefined));
  }
}
