import { RoomFiles } from "@affray/client/connection/room-files";
import type { Square } from "@affray/shared/board/square";
import { seededDice } from "@affray/shared/dice/seeded-dice";
import { granted } from "@affray/shared/refusal";
import sharp from "sharp";
import { TestRoom } from "../bots/party.ts";
import { makeMany } from "../load/waiting.ts";
import { formatFigure, formatSpread, type Report } from "../reports/report.ts";
import { type ProbedServer, withServer } from "../servers/probed-server.ts";

const board = { width: 30, height: 40 };
const pixelsPerSquare = 100;
const crowd = 1_000;
const holes = Array.from({ length: 12 }, (_, index): Square => [2 + 2 * index, 3 + 3 * index]);

interface Fetched {
  cursor: string;
  calls: number;
  kilobytes: number;
  ms: number;
}

/** What a viewer is sent when one square is uncovered amid known ones, which is the dearest place for it. */
export function uncoverSquares(): Promise<Report> {
  return withServer("affray", async (server) => {
    const { gm, room } = await TestRoom.create(server.origin, { ruleset: "aggravated" });
    granted(await gm.command({ type: "editScene", ...board }));
    granted(await new RoomFiles(gm).importMap(await grainyMap()));
    const id = granted(await gm.state()).scenes.main?.image?.id ?? "";
    const viewer = new RoomFiles({ url: gm.url, token: room.tokens.spectator });
    const paint = async (covered: boolean, squares: Square[]): Promise<unknown> =>
      granted(await gm.command({ type: "fog", covered, boxes: squares.map((square) => [square, square]) }));

    await paint(true, holes);
    const whole = granted(await viewer.image(id)).size / 1_000;
    const first = await catchUp(viewer, id, "");
    const steps: Fetched[] = [];
    for (const hole of holes.slice(1)) {
      await paint(false, [hole]);
      steps.push(await catchUp(viewer, id, (steps.at(-1) ?? first).cursor));
    }
    await paint(false, holes);
    const cursor = (steps.at(-1) ?? first).cursor;
    const crowdMs = await cpuMsOf(server, () => makeMany(crowd, () => catchUp(viewer, id, cursor)));

    const [sizes, times] = [steps.map(({ kilobytes }) => kilobytes), steps.map(({ ms }) => ms)];
    const most = Math.max(...sizes);
    return {
      title: "Uncovering a square of a map of 3,000 x 4,000 pixels",
      rows: [
        ["", "KB", "calls", "ms"],
        ["the first look", ...[first.kilobytes, first.calls, first.ms].map(formatFigure)],
        ["one square", formatSpread(sizes), formatSpread(steps.map(({ calls }) => calls)), formatSpread(times)],
      ],
      notes: [
        `As one image, the map is ${formatFigure(whole)} KB.`,
        `Sending a square to ${formatFigure(crowd)} viewers takes ${formatFigure(crowdMs)} ms of the server's CPU.`,
      ],
      targets: [{ name: "KB for a square", value: most, most: 100 }],
      figures: { wholeKilobytes: whole, firstKilobytes: first.kilobytes, squareKilobytes: most, crowdMs },
    };
  });
}

/** It compresses about as badly as a detailed painting does. */
async function grainyMap(): Promise<Blob> {
  const dice = seededDice(1);
  const raw = { width: board.width * pixelsPerSquare, height: board.height * pixelsPerSquare, channels: 1 } as const;
  const grain = Uint8Array.from({ length: raw.width * raw.height }, () => 100 + dice.roll(44));
  return new Blob([Uint8Array.from(await sharp(grain, { raw }).png().toBuffer())]);
}

async function catchUp(viewer: RoomFiles, id: string, since: string): Promise<Fetched> {
  const began = performance.now();
  const fetched = { cursor: since, calls: 0, kilobytes: 0 };
  for (let more = true; more; fetched.calls++) {
    const answer = granted(await viewer.tiles(id, fetched.cursor));
    const bytes = answer.tiles.reduce((sum, { image }) => sum + (image?.size ?? 0), JSON.stringify(answer).length);
    fetched.kilobytes += bytes / 1_000;
    [fetched.cursor, more] = [answer.cursor, answer.more];
  }
  return { ...fetched, ms: performance.now() - began };
}

async function cpuMsOf(server: ProbedServer, work: () => Promise<unknown>): Promise<number> {
  const before = await server.ask({ ask: "read" });
  await work();
  return ((await server.ask({ ask: "read" })).cpuMicros - before.cpuMicros) / 1_000;
}
