import { ruleset } from "./ruleset.ts";
import { sample } from "./sample.ts";

export const aggravated: typeof ruleset = { ...ruleset, sample };
