import type { CommandRegistry, CommandRule } from "../engine/command-rule.ts";
import type { Play } from "../engine/play.ts";
import type { Ruleset } from "../engine/ruleset.ts";
import { linger } from "../mechanics/abilities.ts";
import { releaseHolds } from "../mechanics/condition-clock.ts";
import { CommandReactions } from "../mechanics/reactions.ts";
import { onceFor } from "../once-for.ts";
import { abilityRules } from "./abilities.ts";
import { attackRules } from "./attacks.ts";
import { correctionRules } from "./corrections.ts";
import { healingRules } from "./healing.ts";
import { movementRules } from "./movement.ts";

export function registryWith(rules: readonly CommandRule[]): CommandRegistry {
  return Object.assign(new Map(rules.map((each) => [each.schema.shape.type.value, each])), {
    reactionsTo: (play: Play) => new CommandReactions(play),
    afterCommand: releaseHolds,
    linger,
  });
}

/** Only the commands that are previewed on the board, so that a page need not load the rules of all the others. */
export const actionRegistryOf = onceFor(({ commands = [] }: Ruleset) =>
  registryWith([...movementRules, ...attackRules, ...abilityRules, ...healingRules, ...correctionRules, ...commands]),
);
