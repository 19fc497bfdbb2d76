import { fullRegistryOf } from "@affray/shared/autoplay/command";
import type { Ruleset } from "@affray/shared/engine/ruleset";
import { cueSchema, passageSchema, stepSchema } from "@affray/shared/ledger/steps";
import { abilitySchema } from "@affray/shared/protocol/abilities";
import { logEntrySchema } from "@affray/shared/protocol/log";
import { abilityStepSchema, abilityTestSchema, conditionRuleSchema, grantSchema } from "@affray/shared/protocol/steps";
import {
  areaViewSchema,
  combatantViewSchema,
  sceneViewSchema,
  viewChangeSchema,
  viewSchema,
} from "@affray/shared/protocol/view";
import { refusalSchema } from "@affray/shared/refusal";
import { capitalised } from "@affray/shared/wording";
import { z } from "zod";

export type JsonSchema = z.core.JSONSchema.BaseSchema;

/** What a caller sends may leave out fields that have defaults; what it is sent has them all. */
export type Direction = "input" | "output";

const answerShapes: Record<string, z.ZodType> = {
  Entry: logEntrySchema,
  View: viewSchema,
  Refusal: refusalSchema,
  Combatant: combatantViewSchema,
  Area: areaViewSchema,
  Scene: sceneViewSchema,
  ViewChange: viewChangeSchema,
  Passage: passageSchema,
  Step: stepSchema,
  Cue: cueSchema,
};
/** Commands hold these too, so they are described as they may be sent. */
const blockShapes: Record<string, z.ZodType> = {
  Ability: abilitySchema,
  AbilityStep: abilityStepSchema,
  AbilityTest: abilityTestSchema,
  Grant: grantSchema,
  ConditionRule: conditionRuleSchema,
};
const shapeNames = new Map<unknown, string>(
  Object.entries({ ...answerShapes, ...blockShapes }).map(([name, shape]) => [shape, name]),
);

function blockSchemas(): [string, JsonSchema][] {
  return Object.entries(blockShapes).map(([name, shape]) => [name, embeddedSchemaOf(shape, "input", shape)]);
}

export function componentNamed(name: string): JsonSchema {
  return { $ref: `#/components/schemas/${name}` };
}

/** Standing alone, with nothing to resolve. */
export function jsonSchemaOf(schema: z.ZodType, io: Direction): JsonSchema {
  const strict = z.toJSONSchema(schema, { io, unrepresentable: "any" });
  return io === "output" ? allowingNewFields(strict) : strict;
}

/** A later version may add fields to any answer, and a generated client must not fail on them. */
function allowingNewFields(schema: JsonSchema): JsonSchema {
  const isBan = (keyword: string, value: unknown): boolean => keyword === "additionalProperties" && value === false;
  return JSON.parse(JSON.stringify(schema, (keyword, value) => (isBan(keyword, value) ? undefined : value)));
}

/** For an OpenAPI document: each shape that has a name, but `itself`, is a reference to its component. */
export function embeddedSchemaOf(schema: z.ZodType, io: Direction, itself?: z.ZodType): JsonSchema {
  const whole = z.toJSONSchema(schema, {
    io,
    unrepresentable: "any",
    override({ zodSchema, jsonSchema }) {
      const name = Object.is(zodSchema, itself) ? undefined : shapeNames.get(zodSchema);
      // A shape that holds itself has an id, and zod already refers to it by that.
      if (name === undefined || z.globalRegistry.get(zodSchema)?.id) return;
      for (const keyword of Object.keys(jsonSchema)) delete jsonSchema[keyword];
      Object.assign(jsonSchema, componentNamed(name));
    },
  });
  const { $schema: _, $defs, ...embedded } = whole;
  const own = $defs?.[shapeNames.get(itself) ?? ""];
  const shape = own ?? embedded;
  return JSON.parse(
    JSON.stringify(io === "output" ? allowingNewFields(shape) : shape).replaceAll(
      '"#/$defs/',
      '"#/components/schemas/',
    ),
  );
}

interface NamedCommand {
  name: string;
  schema: JsonSchema;
}

/** Each distinct command once. One that not every ruleset has says which do. */
function commandsOf(rulesets: readonly Ruleset[]): NamedCommand[] {
  const games = new Map<z.ZodType, { type: string; ids: string[] }>();
  for (const ruleset of rulesets) {
    for (const [type, { schema }] of fullRegistryOf(ruleset))
      games.set(schema, { type, ids: [...(games.get(schema)?.ids ?? []), ruleset.id] });
  }
  const typesSeen = new Set<string>();
  return Array.from(games, ([shape, { type, ids }]) => {
    const name = `${capitalised(type)}Command${typesSeen.has(type) ? `.${ids[0]}` : ""}`;
    typesSeen.add(type);
    const schema = { ...embeddedSchemaOf(shape, "input"), title: type };
    if (ids.length < rulesets.length) schema.description = `${schema.description ?? ""} In ${ids.join(", ")}.`.trim();
    return { name: name.replace(/[^\w.-]/g, "_"), schema };
  });
}

export function commandJsonSchema(rulesets: readonly Ruleset[]): JsonSchema {
  const whole = {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    title: "Command",
    anyOf: commandsOf(rulesets).map(({ schema }) => schema),
    $defs: Object.fromEntries(blockSchemas()),
  };
  return JSON.parse(JSON.stringify(whole).replaceAll('"#/components/schemas/', '"#/$defs/'));
}

export function componentsOf(rulesets: readonly Ruleset[]): Record<string, JsonSchema> {
  const commands = commandsOf(rulesets);
  return Object.fromEntries([
    ...Object.entries(answerShapes).map(([name, shape]) => [name, embeddedSchemaOf(shape, "output", shape)]),
    ...blockSchemas().map(([name, schema]) => [name, allowingNewFields(schema)]),
    ["Command", { anyOf: commands.map(({ name }) => componentNamed(name)) }],
    ...commands.map(({ name, schema }) => [name, schema]),
  ]);
}
