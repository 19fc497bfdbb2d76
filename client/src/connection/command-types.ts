import type { CoreCommand, Envelope } from "@affray/shared/protocol/commands";
import type { assistSchema, firstAidSchema } from "@affray/shared/rulesets/d20/recovery";
import type { counterSchema } from "@affray/shared/rulesets/vitality/counter";
import type { z } from "zod";

/** Any command of the games that ship with Affray. */
export type Command = CoreCommand | z.input<typeof assistSchema | typeof firstAidSchema | typeof counterSchema>;

/** The intersection keeps the known names among an editor's suggestions. */
export type CommandType = Command["type"] | (string & {});

/** A known type must have its own fields. Any other is taken for a command of a ruleset added from outside. */
export type CommandFor<Type extends CommandType> = { type: Type } & (Type extends Command["type"]
  ? Extract<Command, { type: Type }>
  : Envelope & Record<string, unknown>);
