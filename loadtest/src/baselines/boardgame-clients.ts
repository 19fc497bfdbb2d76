import { createRequire } from "node:module";
import { clientsPerRoom } from "../load/table.ts";
import { until } from "../load/waiting.ts";
import { game } from "./boardgame-game.ts";
import { Counting, type CountingClient } from "./counting.ts";

// Its entry points are folders, which only `require` can load.
const require = createRequire(import.meta.url);
const { Client }: typeof import("boardgame.io/client") = require("boardgame.io/client");
const { SocketIO }: typeof import("boardgame.io/multiplayer") = require("boardgame.io/multiplayer");

export async function openMatch(origin: string, index: number): Promise<Counting> {
  const clients: CountingClient[] = [];
  while (clients.length < clientsPerRoom) clients.push(await joinMatch(origin, `match-${index}`, clients.length));
  return new Counting(clients);
}

async function joinMatch(server: string, matchID: string, player: number): Promise<CountingClient> {
  const multiplayer = SocketIO({ server, socketOpts: { transports: ["websocket"], forceNew: true } });
  const client = Client({
    game,
    multiplayer,
    matchID,
    playerID: `${player}`,
    numPlayers: clientsPerRoom,
    debug: false,
  });
  let latest: number | undefined;
  let awaited: { value: number; wake(): void } | undefined;
  client.subscribe((state) => {
    latest = state?.G.value;
    if (latest === awaited?.value) awaited?.wake();
  });
  client.start();
  await until(() => latest !== undefined, "boardgame.io sent no state.");
  return {
    set: (value) =>
      new Promise((wake) => {
        awaited = { value, wake };
        client.moves.set?.(value);
      }),
    value: () => latest,
    leave: () => client.stop(),
  };
}
