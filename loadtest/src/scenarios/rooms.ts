import { setTimeout as sleep } from "node:timers/promises";
import { Fight } from "../bots/fight.ts";
import { cycled } from "../load/chance.ts";
import { offer } from "../load/open-loop.ts";
import { clientsPerRoom } from "../load/table.ts";
import { makeMany } from "../load/waiting.ts";
import { formatFigure, type Report } from "../reports/report.ts";
import { corePercent } from "../servers/measurement-window.ts";
import { withServer } from "../servers/probed-server.ts";

const rooms = 1_000;
const play = { rate: 500, seconds: 10 };
/** Long enough for every socket to have had the SDK's heartbeat several times, and the server's own ping twice. */
const idleMs = 32_000;

/** Memory is what the system sees, with no collection forced. */
export function holdManyRooms(): Promise<Report> {
  return withServer("affray", async (server) => {
    console.error(`Opening ${formatFigure(rooms)} rooms...`);
    const fights = await makeMany(rooms, (index) => Fight.open(server.origin, index));
    console.error("Playing, then idling...");
    await offer(fights, play);
    const played = await server.ask({ ask: "read" });
    const start = performance.now();
    await sleep(idleMs);
    const idled = await server.ask({ ask: "read" });
    const idleCorePercent = corePercent(idled.cpuMicros - played.cpuMicros, performance.now() - start);
    const heapMb = (await server.ask({ ask: "collectGarbage" })).heapBytes / 1e6;
    await makeMany(rooms, (index) => cycled(fights, index).verify());

    const residentMb = Math.max(played.residentBytes, idled.residentBytes) / 1e6;
    return {
      title: `${formatFigure(rooms)} live rooms of ${clientsPerRoom} clients in one process`,
      rows: [
        ["", "MB"],
        ["resident after play", formatFigure(played.residentBytes / 1e6)],
        ["resident after idling", formatFigure(idled.residentBytes / 1e6)],
        ["heap in use", formatFigure(heapMb)],
      ],
      notes: [],
      targets: [
        { name: "resident memory, MB", value: residentMb, most: 1_500 },
        { name: "idle, % of a core", value: idleCorePercent, most: 10 },
      ],
      figures: { residentMb, heapMb, idleCorePercent },
    };
  });
}
