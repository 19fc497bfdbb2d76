import { createRequire } from "node:module";
import { RoomState } from "@affray/shared/protocol/room-state";
import { writeView } from "@affray/shared/protocol/state-mapping";
import { nanoid } from "nanoid";
import { Bots } from "../bots/fight.ts";
import { cycled } from "../load/chance.ts";
import { until } from "../load/waiting.ts";
import { game, type MatchState, members } from "./boardgame-game.ts";

// Its entry points are folders, which only `require` can load.
const require = createRequire(import.meta.url);
const { Client }: typeof import("boardgame.io/client") = require("boardgame.io/client");
const { SocketIO }: typeof import("boardgame.io/multiplayer") = require("boardgame.io/multiplayer");

/** The fight that `Fight.open` gives for this index, played on boardgame.io. */
export async function openMatch(origin: string, index: number): Promise<Bots> {
  const players: Player[] = [];
  for (const player of members.keys()) players.push(await joinMatch(origin, `match-${index}`, player));
  const [gm, state] = [cycled(players, 0), new RoomState()];
  let moves = 1;
  gm.client.moves.open?.(index);
  await gm.after(moves);
  return new Bots(index, {
    state,
    async untilGmIsCurrent() {
      const { view } = await gm.after(moves);
      if (view) writeView(state, view);
    },
    async send(command, seat) {
      const sender = players[members.findIndex((member) => member.role === "player" && member.seat === seat)] ?? gm;
      sender.client.moves.command?.({ ...command, key: nanoid() });
      return (await sender.after(++moves)).refusal;
    },
    verify: () =>
      until(() => players.every(({ client }) => client.getState()?.G.moves === moves), "A client missed an update."),
    leave() {
      for (const { client } of players) client.stop();
    },
  });
}

type Player = Awaited<ReturnType<typeof joinMatch>>;

async function joinMatch(server: string, matchID: string, player: number) {
  const multiplayer = SocketIO({ server, socketOpts: { transports: ["websocket"], forceNew: true } });
  const client = Client({
    game,
    multiplayer,
    matchID,
    playerID: `${player}`,
    numPlayers: members.length,
    debug: false,
  });
  let check = (): void => {};
  client.subscribe(() => check());
  client.start();
  await until(() => client.getState() !== null, "boardgame.io sent no state.");
  /** What this client knows, once it has heard of so many moves. */
  const after = (moves: number): Promise<MatchState> =>
    new Promise((resolve) => {
      check = () => {
        const known = client.getState()?.G;
        if (known && known.moves >= moves) resolve(known);
      };
      check();
    });
  return { client, after };
}
