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

const plain = {
  description: undefined,
  examples: [],
  format: undefined,
  required: false,
  deprecated: false,
};
const count: Field = { ...plain, key: "count", title: "Count", kind: "number", min: 1, max: undefined, fallback: 1 };
/** Their names in the table's library. */
const abilities: Field = { ...plain, key: "abilities", title: "Abilities", kind: "list", fallback: [] };

/** Earlier columns have first claim on a heading, so "range" is a weapon's and "item range" an item's. */
export function columnsOf(ruleset: Ruleset): Column[] {
  const own = fieldsOf(creatureSchema).filter(({ kind }) => kind !== "group" && kind !== "groups");
  return [
    ...columnsAt([], [...own, count], [""]),
    { field: abilities, path: ["abilities"], headings: ["abilities", "ability"] },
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

/** Rules have no column, and nor has a field that names other combatants, which have no ids until they are added. */
function columnsAt(within: string[], fields: Field[], prefixes: string[]): Column[] {
  return fields.flatMap((field): Column[] => {
    if (field.kind === "blocks" || field.format === "combatants") return [];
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
