import { squashHeading } from "@affray/shared/forms/columns";
import { type Field, splitList, type Values } from "@affray/shared/forms/fields";
import { isRefusal, type Refusal, refuse } from "@affray/shared/refusal";
import { plainDashes } from "@affray/shared/wording";

const flags = new Map([
  ...["true", "yes", "y", "1", "x", "on", "✓", "✔"].map((word) => [word, true] as const),
  ...["false", "no", "n", "0", "off"].map((word) => [word, false] as const),
]);

export function isBlank(cell: string): boolean {
  return /^(-*|n\/a)$/i.test(plainDashes(cell));
}

/** What a cell that is not blank means as a field's value. Its schema has the last word on whether that will do. */
export function readCell(field: Field, cell: string, separator: string): unknown {
  switch (field.kind) {
    case "number":
      return readNumber(cell, separator) ?? expected("a whole number", cell);
    case "number-or-text":
      return readNumber(cell, separator) ?? cell;
    case "flag":
      return flags.get(cell.toLowerCase()) ?? expected("yes or no", cell);
    case "choice":
      return field.options.find((option) => squashHeading(option) === squashHeading(cell)) ?? cell;
    case "list":
      return /^none$/i.test(cell) ? [] : splitList(cell, field.format);
    case "group":
    case "groups":
      return readGroup(field.fields, cell, separator);
    case "text":
      return cell.replace(/\s+/g, " ");
  }
}

function expected(what: string, cell: string): Refusal {
  return refuse("invalid", `Must be ${what}, not "${cell.slice(0, 40)}".`);
}

function readNumber(cell: string, separator: string): number | Refusal | undefined {
  const text = plainDashes(cell.normalize("NFKC")).replace(/^([+-]) /, "$1");
  // Where commas separate the cells, the decimal mark is the point.
  const thousands = separator === "," ? /^[+-]?\d{1,3}([ ',’]\d{3})+(\.0+)?$/ : /^[+-]?\d{1,3}([ '’]\d{3})+$/;
  if (thousands.test(text)) return Number(text.replace(/[ ',’]/g, ""));
  if (/^[+-]?[1-9]\d{0,2}[.,]\d{3}$/.test(text)) {
    return refuse("invalid", `"${cell}" could be thousands or a decimal. Write the digits alone.`);
  }
  return /^[+-]?\d+([.,]\d*)?(e\+\d+)?$/i.test(text) ? Number(text.replace(",", ".")) + 0 : undefined;
}

/** "yes" for a group with its defaults, or its fields by name: "Fortitude +5, Will +2". */
function readGroup(fields: Field[], cell: string, separator: string): Values | Refusal | undefined {
  const flag = flags.get(cell.toLowerCase());
  if (flag !== undefined) return flag ? {} : undefined;
  const group: Values = {};
  for (const entry of splitList(cell)) {
    const [, name = "", text] = /^(\p{L}*)[\s:=]*(.*)$/su.exec(entry) ?? [];
    const named = fields.filter(({ key }) => name && squashHeading(key).startsWith(squashHeading(name)));
    const [field] = named;
    if (!field || named.length > 1)
      return expected(`a list that names ${fields.map(({ key }) => key).join(", ")}`, entry);
    const value = readCell(field, text || "yes", separator);
    if (isRefusal(value)) return value;
    group[field.key] = value;
  }
  return group;
}
