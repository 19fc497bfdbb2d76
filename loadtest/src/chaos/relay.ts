import { connect, createServer, type Socket } from "node:net";
import { listenOnLoopback } from "@affray/server/testing/redis";

/** Where a cut falls: partway through a write, or after the write has arrived and before its answer has. */
export type Cut = "mid-write" | "before-answer";

/** A stretch of network on loopback that can be cut or stalled. */
export class Relay {
  port = 0;
  readonly #server = createServer({ noDelay: true }, (near) => this.#carry(near));
  readonly #targetPort: number;
  readonly #sockets = new Set<Socket>();
  #held: (() => void)[] | undefined;
  #ambush: { cut: Cut; awaits: string; onSprung(): void } | undefined;

  static async start(targetPort: number): Promise<Relay> {
    const relay = new Relay(targetPort);
    relay.port = await listenOnLoopback(relay.#server);
    return relay;
  }

  private constructor(targetPort: number) {
    this.#targetPort = targetPort;
  }

  cutAll(): void {
    for (const socket of this.#sockets) socket.destroy();
  }

  /** Cuts the next connection that writes `awaits`, and settles once it has. */
  cutNext(cut: Cut, awaits = ""): Promise<void> {
    return new Promise((onSprung) => {
      this.#ambush = { cut, awaits, onSprung };
    });
  }

  /** Holds all traffic until `flow`, which delivers it late, even if its sender has given up. */
  stall(): void {
    this.#held ??= [];
  }

  flow(): void {
    const held = this.#held ?? [];
    this.#held = undefined;
    for (const deliver of held) deliver();
  }

  close(): void {
    this.#server.close();
    this.cutAll();
  }

  #carry(near: Socket): void {
    const far = connect({ host: "127.0.0.1", port: this.#targetPort, noDelay: true });
    const pass = (deliver: () => void): unknown => (this.#held ? this.#held.push(deliver) : deliver());
    far.on("data", (bytes) => pass(() => near.write(bytes)));
    near.on("data", (bytes) => {
      const ambush = this.#ambush;
      if (!ambush || !bytes.includes(ambush.awaits)) return pass(() => far.write(bytes));
      this.#ambush = undefined;
      far.write(ambush.cut === "mid-write" ? bytes.subarray(0, bytes.length / 2) : bytes);
      near.destroy();
      ambush.onSprung();
    });
    for (const [socket, other] of [
      [near, far],
      [far, near],
    ] as const) {
      this.#sockets.add(socket);
      socket.on("error", () => {});
      socket.once("close", () => {
        this.#sockets.delete(socket);
        pass(() => other.end());
      });
    }
  }
}
