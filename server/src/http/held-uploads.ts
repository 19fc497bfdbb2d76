import { finished } from "node:stream/promises";
import type { FastifyReply, FastifyRequest } from "fastify";

const stalledMs = 30_000;

/** The uploads that are in memory, each with a claim that says what it takes up. */
export class HeldUploads<Claim> {
  readonly #held = new Map<FastifyRequest, { claim: Claim; reading?: Promise<unknown> }>();

  get claims(): Claim[] {
    return Array.from(this.#held.values(), ({ claim }) => claim);
  }

  /** A sender that hangs up frees nothing while its file waits to be read, so the claim lasts until both are over. */
  admit(request: FastifyRequest, reply: FastifyReply, claim: Claim): void {
    this.#held.set(request, { claim });
    void Promise.allSettled([finished(reply.raw)])
      .then(() => Promise.allSettled([this.#held.get(request)?.reading]))
      .then(() => this.#held.delete(request));
    request.raw.setTimeout(stalledMs);
  }

  /** Undefined if the request has no file, or its sender has gone. */
  read<File>(request: FastifyRequest, reader: (bytes: Uint8Array) => Promise<File>): Promise<File> | undefined {
    const upload = this.#held.get(request);
    if (!upload || !Buffer.isBuffer(request.body) || request.body.length === 0) return undefined;
    request.raw.setTimeout(0);
    const reading = reader(request.body);
    upload.reading = reading;
    return reading;
  }
}
