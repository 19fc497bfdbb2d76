import { z } from "zod";

export type Described = z.core.JSONSchema.JSONSchema;

export function describe(schema: z.ZodType): Described {
  return z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
}

/** The fields that a ruleset has given a title, which are those meant for people. */
export function titledFields({ properties = {} }: Described): [string, Described & { title: string }][] {
  return Object.entries(properties).flatMap(([name, field]) =>
    typeof field === "object" && field.title ? [[name, { ...field, title: field.title }]] : [],
  );
}
