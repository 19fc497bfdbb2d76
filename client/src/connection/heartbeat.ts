const beatMs = 8_000;
/** An answer that takes longer than this sets off a beat at once. */
const suspicionMs = 1_000;
const leastPatienceMs = 2_500;
const mostPatienceMs = 20_000;
/** A link with long round trips also has long stalls. */
const patienceInRoundTrips = 30;
/** 128 kbit/s. */
const slowestBytesPerMs = 16;

/** Notices a socket that has died silently, or whose server is frozen. Neither closes by itself. */
export class Heartbeat {
  readonly #ping: (onPong: (roundTripMs: number) => void) => void;
  readonly #onSilence: () => void;
  readonly #beats = setInterval(() => this.#beat(), beatMs);
  #deadline: ReturnType<typeof setTimeout> | undefined;
  /** The last two. The shorter is the link's: one that met a busy server or a busy page says nothing of it. */
  #roundTripsMs: [number, number];
  /** What is known to be on its way, and must pass before anything else can be heard. */
  #bytesUnderWay = 0;
  #isStopped = false;

  constructor(roundTripMs: number, ping: (onPong: (roundTripMs: number) => void) => void, onSilence: () => void) {
    this.#roundTripsMs = [roundTripMs, roundTripMs];
    this.#ping = ping;
    this.#onSilence = onSilence;
  }

  /** Any frame shows that the socket is alive. */
  hear(bytesToFollow = 0): void {
    clearTimeout(this.#deadline);
    this.#deadline = undefined;
    this.#bytesUnderWay = bytesToFollow;
  }

  /** Waits for the answer to something of this size that was just sent. */
  awaiting<T>(answer: Promise<T>, bytes = 0): Promise<T> {
    const suspicion = setTimeout(() => this.#beat(), suspicionMs + bytes / slowestBytesPerMs);
    const sentAt = performance.now();
    return answer.finally(() => {
      clearTimeout(suspicion);
      // The link's round trip is no longer than any answer takes.
      const [tookMs, [older, newer]] = [performance.now() - sentAt, this.#roundTripsMs];
      this.#roundTripsMs = [Math.min(older, tookMs), Math.min(newer, tookMs)];
    });
  }

  stop(): void {
    this.#isStopped = true;
    clearInterval(this.#beats);
    clearTimeout(this.#deadline);
  }

  /** It pings even while it is waiting, since that is how the server knows that this end is alive. */
  #beat(): void {
    if (this.#isStopped) return;
    const longestStallMs = patienceInRoundTrips * Math.min(...this.#roundTripsMs);
    const patienceMs = Math.min(mostPatienceMs, Math.max(leastPatienceMs, longestStallMs));
    this.#deadline ??= setTimeout(this.#onSilence, patienceMs + this.#bytesUnderWay / slowestBytesPerMs);
    this.#ping((roundTripMs) => {
      this.#roundTripsMs = [this.#roundTripsMs[1], roundTripMs];
      this.hear();
    });
  }
}
