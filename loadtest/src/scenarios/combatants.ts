import { setUpDuel, shot, typicalCombatant } from "../bots/duel.ts";
import { Party } from "../bots/party.ts";
import type { Report } from "../reports/report.ts";
import { withServer } from "../servers/probed-server.ts";
import { cpuPerCommand, reportContrasts } from "./contrast.ts";

const counts = { small: 20, large: 200 };

/** The GM forces each shot, so that it is always the shooter's turn in a fight that holds everyone. */
export function compareCrowds(): Promise<Report> {
  return withServer("affray", async (server) => {
    const [small, large] = [await crowd(server.origin, counts.small), await crowd(server.origin, counts.large)];
    const forced = { ...shot, force: true };
    const costs = await cpuPerCommand(server, { small: () => small.send(forced), large: () => large.send(forced) });
    await Promise.all([small.verify(), large.verify()]);
    return reportContrasts("combatants", counts, [{ name: "an attack", ...costs, most: 1.5 }]);
  });
}

async function crowd(origin: string, count: number): Promise<Party> {
  const testRoom = await setUpDuel(origin);
  const extras = Array.from({ length: count - 2 }, (_, index) => `extra-${index}`);
  await testRoom.setUp([
    ...extras.map((id, index) => typicalCombatant(id, [140 + (index % 20), 152 + Math.floor(index / 20)])),
    { type: "start", order: ["shooter", "dummy", ...extras] },
  ]);
  return Party.join(testRoom);
}
