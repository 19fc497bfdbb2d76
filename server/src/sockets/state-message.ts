import { encode, OPERATION } from "@colyseus/schema";

/** A field's value. An instance or a map is sent as its ref, and its contents follow. */
export type FieldValue = string | number | boolean | { ref: number } | undefined;

const switchToRef = 255;
/** What an operation takes apart from its text: a switch of ref, a code, and up to three numbers. */
const mostOverhead = 32;
const usualBuffer = Buffer.allocUnsafeSlow(64 * 1024);

/** A patch or a full state in @colyseus/schema's wire format. Messages share a buffer, so write one at a time. */
export class StateMessage {
  offset = 1;
  #bytes: Buffer = usualBuffer;
  #ref = 0;

  constructor(code: number) {
    this.#bytes[0] = code;
  }

  finish(): Buffer {
    return Buffer.from(this.#bytes.subarray(0, this.offset));
  }

  field(ref: number, index: number, value: FieldValue): void {
    this.#begin(ref, index | (value === undefined ? OPERATION.DELETE : OPERATION.ADD), value);
    if (typeof value === "number") encode.number(this.#bytes, value, this);
    else if (typeof value === "string") this.#text(value);
    else if (typeof value === "boolean") encode.boolean(this.#bytes, Number(value), this);
    else if (value) encode.number(this.#bytes, value.ref, this);
  }

  /** The wire knows a map's entry by an index. The entry's ref serves, since it is never used again. */
  entry(map: number, key: string, ref: number): void {
    this.#begin(map, OPERATION.ADD, key);
    encode.number(this.#bytes, ref, this);
    this.#text(key);
    encode.number(this.#bytes, ref, this);
  }

  deletion(map: number, ref: number): void {
    this.#begin(map, OPERATION.DELETE, undefined);
    encode.number(this.#bytes, ref, this);
  }

  #begin(ref: number, operation: number, value: FieldValue): void {
    const needed = this.offset + mostOverhead + (typeof value === "string" ? 3 * value.length : 0);
    if (needed > this.#bytes.length) this.#bytes = Buffer.concat([this.#bytes], 2 * needed);
    if (ref !== this.#ref) {
      this.#ref = ref;
      this.#bytes[this.offset++] = switchToRef;
      encode.number(this.#bytes, ref, this);
    }
    this.#bytes[this.offset++] = operation;
  }

  /** Half of a surrogate pair would be written longer than its stated length, and garble all that follows. */
  #text(text: string): void {
    encode.string(this.#bytes, text.toWellFormed(), this);
  }
}
