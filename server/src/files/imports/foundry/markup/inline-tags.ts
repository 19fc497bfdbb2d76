// The tags that Foundry turns into buttons and links, read as values and as the words that a book would print.
import { capitalised } from "@affray/shared/wording";
import { glossaryWords } from "./glossary-words.ts";
import { type DamagePart, partsOf, partWords, type RollData } from "./roll-formula.ts";

export type InlineTag =
  /** `parts` is lacking if the formula was not understood. */
  | { kind: "damage"; parts?: DamagePart[] }
  | { kind: "check"; statistic: string; dc?: number; basic: boolean }
  | { kind: "template"; shape: string; feet: number }
  | { kind: "link"; pack: string; name: string }
  | { kind: "glossary"; key: string }
  | { kind: "roll" }
  | { kind: "action"; slug: string; dc?: number };

interface Read {
  tag: InlineTag;
  words: string;
}

type Reader = (body: string, label: string | undefined, data: RollData) => Read;

const titled = (slug: string): string => slug.trim().split("-").map(capitalised).join(" ");
const wholeNumber = (text = ""): number | undefined => (/^\d{1,6}$/.test(text) ? Number(text) : undefined);
const bare = (text: string): string => text.replace(/[@[\]{}|]/g, " ");

/** `reflex|dc:20|basic`, where the first needs no name. */
function parametersOf(body: string, first: string): Map<string, string> {
  return new Map(
    body.split("|").map((part, index) => {
      const [name = "", ...value] = part.split(":").map((each) => each.trim());
      return index === 0 && value.length === 0 ? [first, name] : [name, value.join(":")];
    }),
  );
}

const formulaWords = (formula: string, parts: DamagePart[] | undefined): string =>
  parts?.map(partWords).join(" and ") ?? bare(formula.replace(/@\w+\./g, ""));

const readDamage: Reader = (body, label, data) => {
  const formula = parametersOf(body, "formula").get("formula") ?? "";
  const parts = partsOf(formula, data);
  const words = formulaWords(formula, parts);
  const labelled = label && parts && !/\d/.test(label) ? `${label} (${words})` : label;
  return { tag: { kind: "damage", ...(parts && { parts }) }, words: labelled ?? words };
};

const readCheck: Reader = (body, label) => {
  const parameters = parametersOf(body, "type");
  const statistic = parameters.get("type")?.toLowerCase() ?? "";
  const stated = wholeNumber(parameters.get("dc"));
  const dc = stated && stated + (Number(parameters.get("adjustment")) || 0);
  const basic = parameters.has("basic") && parameters.get("basic") !== "false";
  const name = statistic === "flat" ? "flat check" : bare(statistic).split(",").map(titled).join(" or ");
  const named = label ?? (basic ? `basic ${name}` : name);
  return {
    tag: { kind: "check", statistic, basic, ...(dc && { dc }) },
    words: dc && !/\bDC\b/.test(named) ? `DC ${dc} ${named}` : named,
  };
};

const readTemplate: Reader = (body, label) => {
  const parameters = parametersOf(body, "type");
  const shape = bare(parameters.get("type") ?? "area");
  const feet = wholeNumber(parameters.get("distance")) ?? 0;
  return { tag: { kind: "template", shape, feet }, words: label ?? (feet ? `${feet}-foot ${shape}` : shape) };
};

/** `Compendium.pf2e.conditionitems.Item.Prone`, where an export has a random id and a label in place of the name. */
const readLink: Reader = (body, label) => {
  const [, pack = "", last = body.split(".").at(-1) ?? ""] =
    /^(?:Compendium\.)?[\w-]+\.([\w-]+)\.(?:(?:Item|Actor|Macro|RollTable|JournalEntry)\.)?(.*)$/s.exec(body) ?? [];
  const isId = /(?:^|\.)(?=[a-zA-Z]*(?:\d|[a-z][A-Z]))[a-zA-Z\d]{16}(?:$|[.#])/.test(last);
  const name = isId ? (label ?? "a linked entry") : bare(last);
  const words = label ?? name;
  return { tag: { kind: "link", pack, name }, words: pack === "conditionitems" ? words.toLowerCase() : words };
};

const readGlossary: Reader = (body) => {
  const key = bare(body.split(".").at(-1) ?? "").trim();
  return { tag: { kind: "glossary", key }, words: glossaryWords(key) };
};

/** What stands in double brackets: `/gmr 1d4 #Recharge`, `/act escape dc=20`, or a bare formula. */
const readCommand: Reader = (body, label, data) => {
  const [, command, rest = ""] = /^\s*(?:\/(\w+))?\s*([^#]*)/.exec(body) ?? [];
  if (command === "act") {
    const slug = bare(rest).split(" ")[0] ?? "";
    const dc = wholeNumber(/\b(?:dc|difficulty-class)=(\d+)/.exec(rest)?.[1]);
    const words = label ?? (dc ? `${titled(slug)} DC ${dc}` : titled(slug));
    return { tag: { kind: "action", slug, ...(dc && { dc }) }, words };
  }
  const parts = partsOf(rest, data);
  const tag: InlineTag = parts?.some(({ type }) => type) ? { kind: "damage", parts } : { kind: "roll" };
  return { tag, words: label ?? formulaWords(rest, parts).trim() };
};

const readers = new Map([
  ["@Damage[", readDamage],
  ["@Check[", readCheck],
  ["@Template[", readTemplate],
  ["@Localize[", readGlossary],
  ["[[", readCommand],
]);

/** Where each square bracket and brace closes. */
function closingsIn(text: string): Map<number, number> {
  const closings = new Map<number, number>();
  const brackets: number[] = [];
  const braces: number[] = [];
  for (const { 0: mark, index } of text.matchAll(/[[\]{}]/g)) {
    const open = "[]".includes(mark) ? brackets : braces;
    if ("[{".includes(mark)) open.push(index);
    else closings.set(open.pop() ?? -1, index);
  }
  return closings;
}

/** A tag that never closes loses its opening, and any other kind of tag is a link. */
export function readInline(text: string, data: RollData): { words: string; tags: InlineTag[] } {
  const closings = closingsIn(text);
  const opening = /@[A-Za-z]{1,30}\[|\[\[/g;
  const tags: InlineTag[] = [];
  let words = "";
  let from = 0;
  for (let found = opening.exec(text); found; found = opening.exec(text)) {
    words += text.slice(from, found.index);
    from = opening.lastIndex;
    const end = closings.get(from - 1);
    if (end === undefined) {
      words += " ";
      continue;
    }
    const body = text.slice(from, end);
    from = end + (found[0] === "[[" && text[end + 1] === "]" ? 2 : 1);
    const labelEnd = text[from] === "{" ? closings.get(from) : undefined;
    const label = labelEnd === undefined ? "" : bare(text.slice(from + 1, labelEnd)).trim();
    if (labelEnd !== undefined) from = labelEnd + 1;
    const read = (readers.get(found[0]) ?? readLink)(body, label || undefined, data);
    tags.push(read.tag);
    words += read.words;
    opening.lastIndex = from;
  }
  return { words: (words + text.slice(from)).replace(/\s+/g, " ").trim(), tags };
}
