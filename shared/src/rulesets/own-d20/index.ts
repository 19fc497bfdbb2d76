import { ruleset } from "./ruleset.ts";
import { sample } from "./sample.ts";

export const ownD20: typeof ruleset = { ...ruleset, sample };
