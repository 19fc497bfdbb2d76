import type { Ruleset } from "../encounter/ruleset.ts";
import { crimsonBlues } from "./crimson-blues/index.ts";

/** The games that ship with Affray. */
export const rulesets: readonly Ruleset[] = [crimsonBlues];
