import { ruleset } from "./ruleset.ts";
import { sample } from "./sample.ts";

export const wawn: typeof ruleset = { ...ruleset, sample };
