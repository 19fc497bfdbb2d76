import type { Ruleset } from "../engine/ruleset.ts";
import { aggravated } from "./aggravated/index.ts";
import { crimsonBlues } from "./crimson-blues/index.ts";
import { ownD20 } from "./own-d20/index.ts";
import { vitality } from "./vitality/index.ts";
import { wawn } from "./wawn/index.ts";

/** The games that ship with Affray. */
export const rulesets: readonly Ruleset[] = [crimsonBlues, vitality, aggravated, wawn, ownD20];
