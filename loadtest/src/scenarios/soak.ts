import { granted } from "@affray/shared/refusal";
import { Fight } from "../bots/fight.ts";
import { offer } from "../load/open-loop.ts";
import { Tally } from "../load/tally.ts";
import { makeMany } from "../load/waiting.ts";
import { formatFigure, type Report, type Target } from "../reports/report.ts";
import { median } from "../reports/statistics.ts";
import { withServer } from "../servers/probed-server.ts";

const liveRooms = 100;
const roomsPerChange = 10;
const betweenChanges = { rate: 250, seconds: 10 };
/** A room that has been left stays loaded for five minutes, so until then memory has to grow. */
const fillingMinutes = 6;
const leastJudgedMinutes = 3;

export interface Sample {
  minute: number;
  heapMb: number;
  residentMb: number;
}

export function soak(minutes: number): Promise<Report> {
  return withServer("affray", async (server) => {
    let opened = 0;
    const open = (count: number): Promise<Fight[]> => makeMany(count, () => Fight.open(server.origin, opened++));
    const fights = await open(liveRooms);
    const tally = new Tally();
    const samples: Sample[] = [];
    const start = performance.now();
    for (let minute = 0; minute < minutes; ) {
      await offer(fights, betweenChanges, tally);
      for (const [index, fight] of fights.splice(0, roomsPerChange).entries()) {
        await fight.verify();
        fight.leave();
        if (index === 0) granted(await fight.testRoom.gm.deleteRoom());
      }
      fights.push(...(await open(roomsPerChange)));
      const { heapBytes, residentBytes } = await server.ask({ ask: "collectGarbage" });
      minute = (performance.now() - start) / 60_000;
      samples.push({ minute, heapMb: heapBytes / 1e6, residentMb: residentBytes / 1e6 });
      console.error(`Minute ${minute.toFixed(1)}: ${formatFigure(residentBytes / 1e6)} MB resident`);
    }
    tally.checkMix();

    const targets = growthOf(samples);
    const everyMinute = samples.filter(({ minute }, index) => Math.floor(minute) > (samples[index - 1]?.minute ?? 0));
    return {
      title: `A soak of ${minutes} minutes: ${formatFigure(opened)} rooms, ${formatFigure(tally.done)} intents`,
      rows: [
        ["minute", "heap, MB", "resident, MB"],
        ...everyMinute.map(({ minute, heapMb, residentMb }) =>
          [Math.floor(minute), heapMb, residentMb].map(formatFigure),
        ),
      ],
      notes: [verdictOf(targets)],
      targets,
      figures: { samples },
    };
  });
}

/** From the first third of the samples after the filling to the last third. None, if the soak was too short. */
export function growthOf(samples: readonly Sample[]): Target[] {
  if ((samples.at(-1)?.minute ?? 0) < fillingMinutes + leastJudgedMinutes) return [];
  const judged = samples.filter(({ minute }) => minute >= fillingMinutes);
  const third = Math.ceil(judged.length / 3);
  function growth(figure: keyof Sample): number {
    const values = judged.map((sample) => sample[figure]);
    return 100 * (median(values.slice(-third)) / median(values.slice(0, third)) - 1);
  }
  return [
    { name: "growth of the heap, %", value: growth("heapMb"), most: 5 },
    { name: "growth of resident memory, %", value: growth("residentMb"), most: 10 },
  ];
}

export function verdictOf(growth: readonly Target[]): string {
  if (growth.length === 0)
    return `It takes ${fillingMinutes + leastJudgedMinutes} minutes to tell whether memory levels off.`;
  return growth.every(({ value, most }) => value <= most) ? "Memory levels off." : "Memory does not level off.";
}
