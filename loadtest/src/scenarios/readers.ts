import { setTimeout as sleep } from "node:timers/promises";
import type { RoomApi } from "@affray/client/connection/http-api";
import { headersFor } from "@affray/client/connection/transfer";
import { limits } from "@affray/shared/limits";
import { granted } from "@affray/shared/refusal";
import { setUpDuel, shot } from "../bots/duel.ts";
import { Guest } from "../bots/party.ts";
import { makeMany } from "../load/waiting.ts";
import { newDataFolder } from "../servers/disk.ts";
import { withServer } from "../servers/probed-server.ts";

export const readerCount = 50;
const logLength = 2_000;
const windows = 3;
const commandsPerWindow = 60;
/** Just under the rate limit. */
const commandGapMs = 60;
/** For the readers to use up their room's burst. */
const warmUpMs = 1_000;

export interface Waits {
  quiet: number[];
  beside: number[];
  pagesRead: number;
}

/** One room's commands, alone and while another's spectators read its log over and over. The two alternate. */
export async function commandsBesideReaders(): Promise<Waits> {
  const data = newDataFolder();
  const written = await withServer(
    "affray",
    async ({ origin }) => {
      const testRoom = await setUpDuel(origin);
      // With nobody watching, these would be preparation, which spectators cannot read.
      const { socket } = await Guest.join(testRoom.apiFor(testRoom.room.tokens.spectator));
      await makeMany(logLength, async () => void granted(await testRoom.gm.command(shot)));
      socket.close();
      return testRoom;
    },
    data,
  );
  return withServer(
    "affray",
    async ({ origin }) => {
      const { gm } = await setUpDuel(origin);
      const spectator = written.movedTo(origin).apiFor(written.room.tokens.spectator);
      if (granted(await spectator.state()).seq < logLength) throw new Error("The readers' log is too short.");
      const waits: Waits = { quiet: [], beside: [], pagesRead: 0 };
      await timeCommands(gm);
      for (let window = 0; window < windows; window++) {
        waits.quiet.push(...(await timeCommands(gm)));
        const done = new AbortController();
        const readers = Array.from({ length: readerCount }, () => readUntil(done.signal, spectator));
        await sleep(warmUpMs);
        waits.beside.push(...(await timeCommands(gm)));
        done.abort();
        for (const pages of await Promise.all(readers)) waits.pagesRead += pages;
      }
      return waits;
    },
    data,
    { AFFRAY_RATE_LIMITS: "on" },
  );
}

/** On a fixed schedule, so that a stall counts for every command that would have met it. */
async function timeCommands(gm: RoomApi): Promise<number[]> {
  const timings = Array.from({ length: commandsPerWindow }, async (_, index) => {
    await sleep(index * commandGapMs);
    const start = performance.now();
    granted(await gm.command(shot));
    return performance.now() - start;
  });
  return Promise.all(timings);
}

/** It parses nothing, since that would delay the commands that this process is timing. */
async function readUntil(done: AbortSignal, { url, token }: RoomApi): Promise<number> {
  let pages = 0;
  while (!done.aborted) {
    const after = (pages * limits.logPage) % logLength;
    const response = await fetch(`${url}/log?after=${after}&limit=${limits.logPage}`, { headers: headersFor(token) });
    await response.arrayBuffer();
    if (response.ok) pages++;
  }
  return pages;
}
