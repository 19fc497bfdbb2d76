import { registryOf } from "@affray/shared/commands/registry";
import type { Ruleset } from "@affray/shared/engine/ruleset";
import { cueSchema, passageSchema, stepSchema } from "@affray/shared/ledger/steps";
import { logEntrySchema } from "@affray/shared/protocol/log";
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
const answerNames = new Map<unknown, string>(Object.entries(answerShapes).map(([name, shape]) => [shape, name]));

export function componentNamed(name: string): JsonSchema {
  return { $ref: `#/components/schemas/${name}` };
}

/** Standing alone, with nothing to resolve. */
export function jsonSchemaOf(schema: z.ZodType, io: Direction): JsonSchema {
  return z.toJSONSchema(schema, { io, unrepresentable: "any" });
}

/** For an OpenAPI document: each shape that has a name, but `itself`, is a reference to its component. */
export function embeddedSchemaOf(schema: z.ZodType, io: Direction, itself?: z.ZodType): JsonSchema {
  const { $schema: _, ...embedded } = z.toJSONSchema(schema, {
    io,
    unrepresentable: "any",
    override({ zodSchema, jsonSchema }) {
      const name = Object.is(zodSchema, itself) ? undefined : answerNames.get(zodSchema);
      if (name === undefined) return;
      for (const keyword of Object.keys(jsonSchema)) delete jsonSchema[keyword];
      Object.assign(jsonSchema, componentNamed(name));
    },
  });
  return embedded;
}

interface NamedCommand {
  name: string;
  schema: JsonSchema;
}

/** Each distinct command once. One that not every ruleset has says which do. */
function commandsOf(rulesets: readonly Ruleset[]): NamedCommand[] {
  const games = new Map<z.ZodType, { type: string; ids: string[] }>();
  for (const ruleset of rulesets) {
    for (const [type, { schema }] of registryOf(ruleset))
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
  return {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    title: "Command",
    anyOf: commandsOf(rulesets).map(({ schema }) => schema),
  };
}

export function componentsOf(rulesets: readonly Ruleset[]): Record<string, JsonSchema> {
  const commands = commandsOf(rulesets);
  return Object.fromEntries([
    ...Object.entries(answerShapes).map(([name, shape]) => [name, embeddedSchemaOf(shape, "output", shape)]),
    ["Command", { anyOf: commands.map(({ name }) => componentNamed(name)) }],
    ...commands.map(({ name, schema }) => [name, schema]),
  ]);
}
