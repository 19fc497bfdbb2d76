import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { listenOnLoopback } from "../testing/ports.ts";
import { Transport } from "./transport.ts";

test("of two sockets that answer no ping, the one that keeps sending stays", async () => {
  const server = createServer();
  new Transport(100).attachToServer(server);
  const port = await listenOnLoopback(server);
  const [talking, silent] = [0, 1].map(() => new WebSocket(`ws://127.0.0.1:${port}`, { autoPong: false }));
  onTestFinished(() => {
    talking.terminate();
    server.close();
  });
  let pings = 0;
  talking.on("ping", () => {
    pings++;
    talking.send("");
  });
  await once(silent, "close");
  await expect.poll(() => pings).toBeGreaterThan(4);
});
