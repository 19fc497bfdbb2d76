import { capitalised } from "@affray/shared/wording";
import { componentNamed, type JsonSchema } from "./json-schemas.ts";

type Components = Record<string, JsonSchema>;

function isNode(value: unknown): value is JsonSchema {
  return typeof value === "object" && value !== null;
}

function pascalCased(words: string): string {
  return words
    .split(/[^A-Za-z\d]+/)
    .map(capitalised)
    .join("");
}

/**
 * Gives a discriminator to each union under `node` whose members differ by one field's fixed value.
 * A discriminator can only point at components, so members written in place are moved there, named after `name`.
 */
export function addDiscriminators(node: unknown, name: string, components: Components): void {
  if (!isNode(node)) return;
  const members = node.oneOf ?? node.anyOf;
  if (Array.isArray(members) && discriminate(node, members.filter(isNode), name, components)) return;
  for (const [key, child] of Object.entries(node.properties ?? {}))
    addDiscriminators(child, name + pascalCased(key), components);
  for (const [key, child] of Object.entries(node)) if (key !== "properties") addDiscriminators(child, name, components);
}

function discriminate(union: JsonSchema, members: JsonSchema[], name: string, components: Components): boolean {
  const resolved = (member: JsonSchema): JsonSchema => components[member.$ref?.split("/").at(-1) ?? ""] ?? member;
  const tagOf = (member: JsonSchema, field: string): string | undefined => {
    const { properties, required } = resolved(member);
    const property = required?.includes(field) ? properties?.[field] : undefined;
    return isNode(property) && typeof property.const === "string" ? property.const : undefined;
  };
  const propertyName = Object.keys(resolved(members[0] ?? {}).properties ?? {}).find((field) => {
    const tags = new Set(members.map((member) => tagOf(member, field)));
    return tags.size > 1 && !tags.has(undefined);
  });
  if (propertyName === undefined) return false;

  const mapping: Record<string, string> = {};
  for (const tag of new Set(members.flatMap((member) => tagOf(member, propertyName) ?? []))) {
    const anyOf = members.filter((member) => tagOf(member, propertyName) === tag);
    const properties = { [propertyName]: { type: "string", const: tag } } as const;
    const [first, second] = anyOf;
    const shape: JsonSchema =
      first && !second ? first : { type: "object", properties, required: [propertyName], anyOf };
    mapping[tag] = shape.$ref ?? hoist(shape, name + pascalCased(tag), components);
  }
  delete union.anyOf;
  union.oneOf = Object.values(mapping).map(($ref) => ({ $ref }));
  union.discriminator = { propertyName, mapping };
  return true;
}

function hoist(shape: JsonSchema, wanted: string, components: Components): string {
  let name = wanted;
  for (let count = 2; name in components; count++) name = `${wanted}${count}`;
  components[name] = shape;
  addDiscriminators(shape, name, components);
  return componentNamed(name).$ref ?? "";
}
