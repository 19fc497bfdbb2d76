import { randomInt } from "node:crypto";
import type { Dice } from "@affray/shared/dice/dice";

/** `randomInt` draws from the system's cryptographic stream, without modulo bias. */
export const cryptoDice: Dice = { roll: (sides) => randomInt(1, sides + 1) };
