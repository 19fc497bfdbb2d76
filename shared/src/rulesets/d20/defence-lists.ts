import { limits } from "../../limits.ts";
import { onceFor } from "../../once-for.ts";
import { concerning, isRefusal, type Refusal, refuse } from "../../refusal.ts";
import { capitalised } from "../../wording.ts";
import type { Defence, DefenceKind } from "./defence.ts";
import { parseDefences } from "./defence-parser.ts";
import type { D20Game, D20Rules } from "./game.ts";
import type { Lexicon } from "./lexicon.ts";
import { type D20Sheet, traitAmong } from "./sheet.ts";

const lists = { immunity: "immunities", weakness: "weaknesses", resistance: "resistances" } as const;
const kinds: readonly DefenceKind[] = ["immunity", "weakness", "resistance"];

// Every hit consults the lists, and neither a sheet nor the settings are ever changed in place.
const listsRead = onceFor((lexicon: Lexicon) =>
  onceFor((settings: D20Game["settings"]) =>
    onceFor((sheet: D20Sheet) => kinds.flatMap((kind) => readList(sheet, kind, lexicon, settings))),
  ),
);

function readList(
  sheet: D20Sheet,
  kind: DefenceKind,
  lexicon: Lexicon,
  settings: D20Game["settings"],
): (Defence | Refusal)[] {
  return sheet[lists[kind]].flatMap((text): (Defence | Refusal)[] => {
    const read = parseDefences(text, kind, lexicon, settings);
    return isRefusal(read) ? [concerning(`${capitalised(lists[kind])}, "${text}"`, read)] : read;
  });
}

export function checkDefences<G extends D20Game>(
  rules: D20Rules<G>,
  sheet: G["sheet"],
  settings: G["settings"],
): Refusal | undefined {
  const entries = listsRead(rules.lexicon)(settings)(sheet);
  if (entries.length > limits.defences)
    return refuse("too-large", `A sheet may list at most ${limits.defences} defences.`);
  return entries.find(isRefusal);
}

/** The immunity that a trait gives, if the sheet has the trait. */
export function immunityOf(sheet: D20Sheet, against: string, ...traits: string[]): Defence[] {
  const trait = traitAmong(sheet, ...traits);
  return trait ? [{ kind: "immunity", against, except: [], trait }] : [];
}

export function defencesOf<G extends D20Game>(
  rules: D20Rules<G>,
  sheet: G["sheet"],
  settings: G["settings"],
): Defence[] {
  const listed = listsRead(rules.lexicon)(settings)(sheet).filter((each): each is Defence => !isRefusal(each));
  return [...listed, ...bleedImmunity(sheet), ...(rules.traitDefences?.(sheet, settings) ?? [])];
}

function bleedImmunity(sheet: D20Sheet): Defence[] {
  const nonliving = traitAmong(sheet, "vampire") ? [] : ["nonliving", "undead", "construct"];
  return immunityOf(sheet, "bleed", "bloodless", ...nonliving);
}
