import { createRequire } from "node:module";
import { announce } from "./announcement.ts";
import { game } from "./boardgame-game.ts";

// Its entry points are folders, which only `require` can load.
const { Server }: typeof import("boardgame.io/server") = createRequire(import.meta.url)("boardgame.io/server");

// `run` would listen on every network. It adds only the lobby, and a match is made when its first client asks for it.
const http = Server({ games: [game], origins: false }).app.listen(0, "127.0.0.1", () => announce(http));
