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

/** What a command carries for a field whose control shows this. A list shows text, whatever its values are. */
export function sentFor(field: Described, shown: unknown, isRequired: boolean): unknown {
  if (field.enum) return field.enum.find((value) => String(value) === shown);
  if (field.type === "boolean" && !shown) return isRequired || field.default ? false : undefined;
  return shown === "" ? undefined : shown;
}
