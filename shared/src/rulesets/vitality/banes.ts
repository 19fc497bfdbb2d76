import { concerning, type Refusal } from "../../refusal.ts";
import { Scanner } from "../../scanner.ts";
import { squash } from "../d20/lexicon.ts";
import type { Profile } from "../d20/profile.ts";
import type { D20Settings } from "../d20/settings.ts";
import { type D20Sheet, traitAmong } from "../d20/sheet.ts";

type Sheet = D20Sheet & { bane?: string | undefined };

export const baneTraits = {
  bronze: ["jinn", "chaos"],
  iron: ["fey", "faerie"],
  lead: ["shade", "reaper", "underworld"],
  orichalcum: ["horror", "shadow"],
  silver: ["spirit", "lycanthrope"],
  "rock salt": ["ghost"],
};

export function banesOf(sheet: Sheet): string[] {
  const inborn = Object.entries(baneTraits).flatMap(([bane, traits]) => (traitAmong(sheet, ...traits) ? [bane] : []));
  return sheet.bane ? [sheet.bane, ...inborn] : inborn;
}

/** The material of the profile that is the creature's bane, if one is. */
export function baneIn({ materials }: Profile, sheet: Sheet): string | undefined {
  return materials.find((material) => banesOf(sheet).some((bane) => squash(bane) === squash(material)));
}

export function checkBane({ bane }: Sheet, { materials }: D20Settings): Refusal | undefined {
  if (bane === undefined || materials.some((material) => squash(material) === squash(bane))) return undefined;
  const scanner = new Scanner(bane);
  const mistake =
    materials.length > 0 ? scanner.unknown(bane, materials) : scanner.mistake("This room has no materials");
  return concerning("Bane", mistake);
}
