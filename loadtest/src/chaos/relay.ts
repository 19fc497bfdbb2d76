import { connect, createServer, type Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { listenOnLoopback } from "@affray/server/testing/ports";

/** What befalls a write: it is cut in half, or its answer is lost, or it and all else is held until `flow`. */
export type LinkFault = "cut-short" | "unanswered" | "stalled";

const ambushMs = 2_000;

/** A link on loopback that can be cut or stalled. */
export class Relay {
  port = 0;
  readonly #server = createServer({ noDelay: true }, (near) => this.#carry(near));
  readonly #targetPort: number;
  readonly #sockets = new Set<Socket>();
  #held: (() => void)[] | undefined;
  #ambush: { fault: LinkFault; awaits: string; onSprung(): void } | undefined;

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

  /** Lies in wait, for a while, for a write that holds `awaits`. */
  async ambush(fault: LinkFault, awaits = ""): Promise<void> {
    const sprung = new Promise<void>((onSprung) => {
      this.#ambush = { fault, awaits, onSprung };
    });
    await Promise.race([sprung, sleep(ambushMs)]);
    this.#ambush = undefined;
  }

  /** Delivers what was stalled, even if its sender has given up. */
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
      ambush.onSprung();
      if (ambush.fault === "stalled") {
        this.#held = [() => far.write(bytes)];
        return;
      }
      far.write(ambush.fault === "cut-short" ? bytes.subarray(0, bytes.length / 2) : bytes);
      near.destroy();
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
