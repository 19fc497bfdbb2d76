import { setTimeout as sleep } from "node:timers/promises";
import type { RoomApi } from "@affray/client/connection/http-api";
import { seededDice } from "@affray/shared/dice/seeded-dice";
import { limits } from "@affray/shared/limits";
import type { Command } from "@affray/shared/protocol/commands";
import { granted, isRefusal } from "@affray/shared/refusal";
import { TestRoom } from "../bots/party.ts";
import { formatFigure, type Report } from "../reports/report.ts";
import { median, percentile } from "../reports/statistics.ts";
import { withServer } from "../servers/probed-server.ts";
import { commandsBesideForecast } from "./busy-forecast.ts";
import { commandsBesideReaders, readerCount } from "./readers.ts";

const floodMs = 15_000;
const askingMs = 20;
const side = limits.boardSide;

const repeat = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));
const wideClouds = (count: number): Command => ({
  type: "damage",
  at: [150, 220],
  profile: `NDM ${"AOE-LR/LD(SMK) ".repeat(count)}`,
});

/** The heaviest commands that we know of, for a room that is at every limit. */
const heaviest: Record<string, Command> = {
  "200d6 on each of 500 creatures": { type: "damage", at: [61, 61], profile: "200d6 EXP-DMG | 3 PEN | DM.EXP | BLD" },
  "fragments among 500 creatures": { type: "damage", at: [61, 61], profile: "6d6 EXP-DMG | SH.EXP" },
  "fog over 20,000 walls": { type: "fog", covered: true },
  "lifting that fog": { type: "fog", covered: false },
  "a move with no way, over half the board": { type: "move", actor: "c0", to: [200, 145] },
  "20 clouds of radius 50 among the walls": wideClouds(20),
  "a wall that all of them must spread round": { type: "wall", from: [150, 219], to: [151, 219] },
  "33 such clouds": wideClouds(33),
  "500 changes of fog in a batch": {
    type: "batch",
    commands: repeat(limits.batchCommands, () => ({ type: "fog", covered: false })),
  },
};

/** How long one room's worst can keep another room waiting, with the rate limits on. */
export async function disturbNeighbours(): Promise<Report> {
  const report = await besideHeavyCommands();
  const { quiet, beside, pagesRead } = await commandsBesideReaders();
  const [quietMs, besideMs] = [median(quiet), median(beside)];
  const name = `a command's median beside ${readerCount} readers of a long log, over its quiet one`;
  const note = `Quiet: ${formatFigure(quietMs)} ms. Beside the readers: ${formatFigure(besideMs)} ms, p99 ${formatFigure(percentile(beside, 99))} ms. They read ${pagesRead} pages.`;
  const forecast = await commandsBesideForecast();
  const forecastName = "a command's median beside a forecast of 10,000 fights, over its quiet one";
  const forecastNote = `Quiet: ${formatFigure(forecast.quietMs)} ms. Beside the forecast: ${formatFigure(forecast.besideMs)} ms.`;
  return {
    ...report,
    notes: [note, forecastNote],
    targets: [
      { name, value: besideMs / quietMs, most: 3 },
      { name: forecastName, value: forecast.besideMs / forecast.quietMs, most: 3 },
    ],
    figures: { ...report.figures, readers: { quietMs, besideMs, pagesRead }, forecast },
  };
}

function besideHeavyCommands(): Promise<Report> {
  return withServer(
    "affray",
    async ({ origin }) => {
      const { gm: quiet } = await TestRoom.create(origin, { ruleset: "crimson-blues" });
      const { gm: heavy } = await TestRoom.create(origin, { ruleset: "crimson-blues" });
      await fillToLimits(heavy);
      const rows = [["in the other room", "outcome", "median, ms", "p99, ms", "longest, ms"]];
      const figures: Record<string, number> = {};
      const measure = async (name: string, trouble: () => Promise<string>): Promise<void> => {
        const { outcome, waits } = await waitsDuring(quiet, trouble);
        figures[name] = Math.max(...waits);
        rows.push([name, outcome, ...[median(waits), percentile(waits, 99), Math.max(...waits)].map(formatFigure)]);
      };
      await measure("nothing", () => sleep(2_000, ""));
      for (const [name, command] of Object.entries(heaviest)) await measure(name, () => outcomeOf(heavy, command));
      await measure("the move with no way, over and over", async () => {
        let count = 0;
        const end = performance.now() + floodMs;
        for (; performance.now() < end; count++) await heavy.command({ type: "move", actor: "c0", to: [200, 145] });
        return `${count} answered`;
      });
      return {
        title: "A quiet room's wait for its state, beside a room at every limit",
        rows,
        notes: [],
        targets: [],
        figures,
      };
    },
    undefined,
    { AFFRAY_RATE_LIMITS: "on" },
  );
}

async function outcomeOf(room: RoomApi, command: Command): Promise<string> {
  const answer = await room.command(command);
  return isRefusal(answer) ? answer.error.code : "done";
}

/** Asks on a fixed schedule, so that a stall counts for as many askers as would have met it. */
async function waitsDuring(
  room: RoomApi,
  trouble: () => Promise<string>,
): Promise<{ outcome: string; waits: number[] }> {
  const waits: Promise<number>[] = [];
  const ask = (): void => {
    const start = performance.now();
    waits.push(
      room
        .state()
        .then(granted)
        .then(() => performance.now() - start),
    );
  };
  const asking = setInterval(ask, askingMs);
  ask();
  const outcome = await trouble().finally(() => clearInterval(asking));
  return { outcome, waits: await Promise.all(waits) };
}

async function fillToLimits(room: RoomApi): Promise<void> {
  const seats: string[] = [];
  while (seats.length < limits.seats) seats.push(granted(await room.createSeat(`Seat ${seats.length}`)).seat);
  const dice = seededDice(1);
  const commands: Command[] = [
    { type: "editScene", width: side, height: side },
    { type: "wall", from: [0, 140], to: [side, 140] },
    ...repeat(limits.combatants, (index) => ({
      type: "add",
      id: `c${index}`,
      name: `Creature ${index}`,
      at: [50 + (index % 23), 50 + Math.floor(index / 23)],
      controller: seats[index % seats.length],
      sheet: { hp: limits.number, chp: limits.number },
    })),
    // Short enough to hide little, so that every line has to be followed to its end.
    ...repeat(limits.walls - 2, () => {
      const [x, y] = [dice.roll(10 * side) / 10, side / 2 + dice.roll(5 * side) / 10];
      return { type: "wall", from: [x, y], to: [x + 0.125, y + 0.125] };
    }),
  ];
  while (commands.length > 0) granted(await room.command({ type: "batch", commands: commands.splice(0, 350) }));
}
