import { registryOf } from "@affray/shared/commands/registry";
import type { CommandRegistry } from "@affray/shared/engine/command-rule";
import type { Ruleset } from "@affray/shared/engine/ruleset";
import { onceFor } from "@affray/shared/once-for";
import { z } from "zod";

/** A ruleset's commands with their checks compiled. Only the server does this, since our pages forbid `eval`. */
export const compiledBookOf = onceFor(
  (ruleset: Ruleset): CommandRegistry =>
    new Map(Array.from(registryOf(ruleset), ([type, rule]) => [type, { ...rule, schema: z.compile(rule.schema) }])),
);
