import type { Square } from "@affray/shared/board/square";
import type { Command } from "@affray/shared/protocol/commands";
import { vitality } from "@affray/shared/rulesets/vitality/index";
import { TestRoom } from "./party.ts";

const { sheet, weapon } = vitality.typical;

export const duelBoardSide = 300;
export const shooterAt: Square = [146, 150];
export const dummyAt: Square = [154, 150];
export const shot: Command = { type: "attack", actor: "shooter", weapon: "pistol", target: "dummy" };

export function typicalCombatant(id: string, at: Square): Command {
  return { type: "add", id, name: id, at, sheet, weapons: [{ ...weapon, id: "pistol" }] };
}

/** A room for repeating one command: the first player's shooter, and a dummy that outlasts any number of shots. */
export async function setUpDuel(origin: string): Promise<TestRoom> {
  const testRoom = await TestRoom.create(origin, { ruleset: vitality.id });
  const [controller] = await testRoom.seatPlayers();
  await testRoom.setUp([
    { type: "editScene", width: duelBoardSide, height: duelBoardSide },
    { ...typicalCombatant("shooter", shooterAt), controller },
    { ...typicalCombatant("dummy", dummyAt), sheet: { ...sheet, vitality: 1_000_000 } },
  ]);
  return testRoom;
}
