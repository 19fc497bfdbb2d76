import { ruleset } from "./ruleset.ts";
import { sample } from "./sample.ts";

export const vitality: typeof ruleset = { ...ruleset, sample };
