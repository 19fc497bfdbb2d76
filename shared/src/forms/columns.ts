import type { Ruleset } from "../engine/ruleset.ts";
import { itemSchema } from "../protocol/gear.ts";
import { creatureSchema } from "./creature.ts";
import { type Field, fieldsOf } from "./fields.ts";

/** A column that a roster may have. */
export interface Column {
  field: Field;
  /** Where its value goes in a creature. `#` stands for the number in its heading, as in "weapon 2". */
  path: string[];
  /** The ways of heading it, the usual one first. */
  headings: string[];
}

/** A heading with no regard to letter case, spacing or punctuation. */
export function squashHeading(heading: string): string {
  return heading
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

const count: Field = {
  key: "count",
  title: "Count",
  kind: "number",
  min: 1,
  max: undefined,
  description: undefined,
  examples: [],
  format: undefined,
  required: false,
  deprecated: false,
  fallback: 1,
};

/** Earlier columns have first claim on a heading, so "range" is a weapon's and "item range" an item's. */
export function columnsOf(ruleset: Ruleset): Column[] {
  const own = fieldsOf(creatureSchema).filter(({ kind }) => kind !== "group" && kind !== "groups");
  return [
    ...columnsAt([], [...own, count], [""]),
    ...columnsAt(["sheet"], fieldsOf(ruleset.sheetSchema), [""]),
    ...gearColumns("weapon", fieldsOf(ruleset.weaponSchema), ["", "weapon"]),
    ...gearColumns("item", fieldsOf(itemSchema), ["item"]),
  ];
}

function gearColumns(noun: string, fields: Field[], prefixes: string[]): Column[] {
  const offered = fields.filter(({ key }) => key !== "id");
  return columnsAt([`${noun}s`, "#"], offered, prefixes).map((column) =>
    column.field.key === "name" ? { ...column, headings: [noun, `${noun}s`, `${noun} name`] } : column,
  );
}

/** A field that names other combatants has no column, since they have no ids until they are on the board. */
function columnsAt(within: string[], fields: Field[], prefixes: string[]): Column[] {
  return fields.flatMap((field): Column[] => {
    if (field.format === "combatants") return [];
    const path = [...within, field.key];
    const names = [field.key, field.title];
    const column = {
      field,
      path,
      headings: prefixes.flatMap((prefix) => names.map((name) => `${prefix} ${name}`.trim())),
    };
    if (field.kind === "groups") return columnsAt([...path, "#"], field.fields, [...names, ""]);
    return field.kind === "group" ? [column, ...columnsAt(path, field.fields, ["", ...names])] : [column];
  });
}
