import type { Command } from "@affray/shared/protocol/commands";
import { cycled } from "../load/chance.ts";
import type { LineUp } from "./line-up.ts";

/** Sets the board, gives the heroes to these seats, and starts the fight. */
export function openingCommands({ scenery, fighters }: LineUp, seats: readonly string[]): Command[] {
  const combatants = fighters.map(({ add, isHero }, place) => ({
    ...add,
    controller: isHero ? cycled(seats, place) : null,
  }));
  return [...scenery, ...combatants, { type: "start" }];
}
