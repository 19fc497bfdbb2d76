import { rule } from "../engine/command-rule.ts";
import type { Ruleset } from "../engine/ruleset.ts";
import { onceFor } from "../once-for.ts";
import { commandSchemas, type Envelope } from "../protocol/commands.ts";
import { type Refusal, refuse } from "../refusal.ts";
import { abilityRules } from "./abilities.ts";
import { registryWith } from "./action-registry.ts";
import { attackRules } from "./attacks.ts";
import { batchRule } from "./batch.ts";
import { combatantRules } from "./combatants.ts";
import { conditionRules } from "./conditions.ts";
import { controlRules } from "./control.ts";
import { correctionRules } from "./corrections.ts";
import { drawingRules } from "./drawings.ts";
import { handoutRules } from "./handouts.ts";
import { healingRules } from "./healing.ts";
import { lightRules } from "./lights.ts";
import { movementRules } from "./movement.ts";
import { answerRule } from "./reactions.ts";
import { requestRules } from "./requests.ts";
import { sceneRules } from "./scenes.ts";
import { tableRules } from "./table.ts";
import { talkRules } from "./talk.ts";
import { turnRules } from "./turns.ts";
import { wallRules } from "./walls.ts";

/** `resolve` handles these itself, since they act on the journal; a rule is only reached from a batch or a request. */
const run = (_: unknown, { type }: Envelope): Refusal => refuse("invalid", `"${type}" must be sent on its own.`);
const historyRules = [
  rule(commandSchemas.undo, { who: "gm", run }),
  rule(commandSchemas.redo, { who: "gm", run }),
  rule(commandSchemas.respond, { who: "players", run }),
];

const coreRules = [
  ...combatantRules,
  ...controlRules,
  ...wallRules,
  ...sceneRules,
  ...lightRules,
  ...turnRules,
  ...movementRules,
  ...attackRules,
  ...abilityRules,
  answerRule,
  ...conditionRules,
  ...healingRules,
  ...correctionRules,
  ...tableRules,
  ...talkRules,
  ...drawingRules,
  ...handoutRules,
  ...requestRules,
  batchRule,
  ...historyRules,
];

export const registryOf = onceFor(({ commands = [] }: Ruleset) => registryWith([...coreRules, ...commands]));
