import { ruleset } from "./ruleset.ts";
import { sample } from "./sample.ts";

export const crimsonBlues: typeof ruleset = { ...ruleset, sample };
