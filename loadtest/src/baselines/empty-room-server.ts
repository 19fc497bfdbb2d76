import { createServer } from "node:http";
import { type Client, Room, Server } from "@colyseus/core";
import { StateView } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { announce } from "./announcement.ts";
import { Counter, EmptyState } from "./empty-room-state.ts";

/** The least that a Colyseus room can do for an intent. */
class EmptyRoom extends Room {
  readonly #counter = new Counter({ value: 0 });
  /** Shared, so that a patch is encoded once for all the clients. */
  readonly #view = new StateView();

  override onCreate(): void {
    // Patches go out at once, so the timer has nothing to do.
    this.patchRate = 60_000;
    this.state = new EmptyState({ counter: this.#counter });
    this.#view.add(this.#counter);
    this.onMessage("set", (_client, value: number) => {
      this.#counter.value = value;
      this.broadcastPatch();
      return value;
    });
  }

  override onJoin(client: Client): void {
    client.view = this.#view;
  }
}

const http = createServer();
const server = new Server({ transport: new WebSocketTransport({ server: http, pingInterval: 15_000 }), greet: false });
server.define("empty", EmptyRoom);
await server.listen(0, "127.0.0.1");
announce(http);
