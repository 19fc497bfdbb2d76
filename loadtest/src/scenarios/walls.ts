import type { Point } from "@affray/shared/board/walls";
import { seededDice } from "@affray/shared/dice/seeded-dice";
import { limits } from "@affray/shared/limits";
import type { Command } from "@affray/shared/protocol/commands";
import type { Refusal } from "@affray/shared/refusal";
import { duelBoardSide, dummyAt, setUpDuel, shooterAt, shot } from "../bots/duel.ts";
import { Party } from "../bots/party.ts";
import type { Report } from "../reports/report.ts";
import { withServer } from "../servers/probed-server.ts";
import { cpuPerCommand, reportContrasts } from "./contrast.ts";

const counts = { small: 2_000, large: 20_000 };
const moveLength = 4;

interface Maze {
  party: Party;
  shoot(): Promise<Refusal | undefined>;
  /** There on an even count, and back on an odd one. */
  move(count: number): Promise<Refusal | undefined>;
}

/** Both boards are the same size, so the walls of the large one are ten times as dense. */
export function compareMazes(): Promise<Report> {
  return withServer("affray", async (server) => {
    const [small, large] = [await maze(server.origin, counts.small), await maze(server.origin, counts.large)];
    const shots = await cpuPerCommand(server, { small: small.shoot, large: large.shoot });
    const moves = await cpuPerCommand(server, { small: small.move, large: large.move });
    await Promise.all([small.party.verify(), large.party.verify()]);
    return reportContrasts("wall segments", counts, [
      { name: "a shot", ...shots, most: 2 },
      { name: "a short move", ...moves, most: 2 },
    ]);
  });
}

async function maze(origin: string, count: number): Promise<Maze> {
  const testRoom = await setUpDuel(origin);
  const walls = scatteredWalls(count);
  while (walls.length > 0) await testRoom.setUp(walls.splice(0, limits.batchCommands));
  const party = await Party.join(testRoom);
  const seat = testRoom.seats[0]?.seat;
  const [x, y] = shooterAt;
  return {
    party,
    shoot: () => party.send(shot, seat),
    move: (index) => party.send({ type: "move", actor: "shooter", to: [index % 2 ? x : x + moveLength, y] }, seat),
  };
}

/** Edges of squares all over the board, but none across the row between the shooter and the dummy. */
function scatteredWalls(count: number): Command[] {
  const dice = seededDice(count);
  const walls = new Map<string, Command>();
  while (walls.size < count) {
    const [x, y] = [dice.roll(duelBoardSide - 1), dice.roll(duelBoardSide - 1)];
    const isUpright = dice.roll(2) === 1;
    const to: Point = isUpright ? [x, y + 1] : [x + 1, y];
    const isInTheWay = isUpright && y === shooterAt[1] && x > shooterAt[0] && x <= dummyAt[0];
    if (!isInTheWay) walls.set(`${x} ${y} ${to}`, { type: "wall", from: [x, y], to });
  }
  return [...walls.values()];
}
