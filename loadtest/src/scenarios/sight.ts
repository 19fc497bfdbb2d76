import type { Square } from "@affray/shared/board/square";
import { seededDice } from "@affray/shared/dice/seeded-dice";
import { limits } from "@affray/shared/limits";
import type { Command } from "@affray/shared/protocol/commands";
import { granted, type Refusal } from "@affray/shared/refusal";
import { vitality } from "@affray/shared/rulesets/vitality/index";
import { typicalCombatant } from "../bots/duel.ts";
import { dungeon, lampField, type Site } from "../bots/dungeon.ts";
import { Party, TestRoom } from "../bots/party.ts";
import { formatSpread, type Report } from "../reports/report.ts";
import { median } from "../reports/statistics.ts";
import { withServer } from "../servers/probed-server.ts";
import { cpuPerCommand } from "./contrast.ts";

const [players, monsters] = [6, 30];
const stepsPerBlock = 200;

interface Expedition {
  party: Party;
  step(): Promise<Refusal | undefined>;
}

/** A scout takes one step at a time, always onto a square that it has not stood on, while five others wait. */
export function compareSight(): Promise<Report> {
  return withServer("affray", async (server) => {
    const open = (site: Site, scene: object) => expedition(server.origin, site, scene);
    const [blind, seeing] = [await open(dungeon(1), {}), await open(dungeon(1), { sight: "party" })];
    const traced = await open(dungeon(10), { sight: "party" });
    const field = await open(lampField(), { sight: "party", dark: true });
    const first = await cpuPerCommand(server, { small: blind.step, large: seeing.step }, stepsPerBlock);
    const second = await cpuPerCommand(server, { small: traced.step, large: field.step }, stepsPerBlock);
    for (const { party } of [blind, seeing, traced, field]) await party.verify();

    const samples = {
      "dungeon, without sight": first.small,
      "dungeon, with sight": first.large,
      "ten times the walls": second.small,
      "300 x 300, dark, with 900 lamps": second.large,
    };
    return {
      title: "A step with the party's sight",
      rows: [["", first.unit], ...Object.entries(samples).map(([name, costs]) => [name, formatSpread(costs)])],
      notes: [],
      targets: [
        { name: "a step with sight, x one without", value: median(first.large) / median(first.small), most: 3 },
        { name: "ten times the walls, x that", value: median(second.small) / median(first.large), most: 3 },
      ],
      figures: Object.fromEntries(Object.entries(samples).map(([name, costs]) => [name, median(costs)])),
    };
  });
}

async function expedition(origin: string, { side, scenery, route }: Site, scene: object): Promise<Expedition> {
  const testRoom = await TestRoom.create(origin, { ruleset: vitality.id });
  const seats = await testRoom.seatPlayers(players);
  await testRoom.setUp([{ type: "editScene", width: side, height: side, ...scene }]);
  while (scenery.length > 0) await testRoom.setUp(scenery.splice(0, limits.batchCommands));
  const [start = [0, 0]] = route;
  const places = [start, ...offTheRoute(side, route, players - 1 + monsters)];
  await testRoom.setUp(
    places.map((at, index) => ({ ...typicalCombatant(`c${index}`, at), controller: seats[index] ?? null })),
  );
  const party = await Party.join(testRoom);
  let place = 0;
  const step = async (): Promise<Refusal | undefined> => {
    if (++place === route.length) {
      granted(await party.send({ type: "batch", commands: startingAfresh(start, "sight" in scene) }));
      place = 1;
    }
    return party.send({ type: "move", actor: "c0", to: route[place] }, seats[0]);
  };
  return { party, step };
}

/** A wall that is drawn and erased makes the server drop the fields of view that it has kept. */
function startingAfresh(at: Square, hasSight: boolean): Command[] {
  return [
    { type: "wall", id: "passing", from: [0, 0], to: [1, 0] },
    { type: "removeWalls", walls: ["passing"] },
    { type: "place", target: "c0", at },
    ...(hasSight ? [{ type: "forget" }] : []),
  ];
}

function offTheRoute(side: number, route: readonly Square[], count: number): Square[] {
  const dice = seededDice(count);
  const taken = new Set(route.map(String));
  const squares: Square[] = [];
  while (squares.length < count) {
    const square: Square = [dice.roll(side) - 1, dice.roll(side) - 1];
    if (!taken.has(String(square))) squares.push(square);
    taken.add(String(square));
  }
  return squares;
}
