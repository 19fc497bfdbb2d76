// Whom a spell reaches, from its range, area and target.
import { limits } from "@affray/shared/limits";
import type { AbilityTest } from "@affray/shared/protocol/steps";
import { living } from "../actions/reading.ts";
import { squares } from "../conversion.ts";
import type { AbilityDraft } from "../feature.ts";
import type { Spell } from "./spell-fields.ts";
import { timesHeightened } from "./spell-forms.ts";

export interface Aim {
  fields: Pick<AbilityDraft, "range" | "area" | "targets" | "distinct" | "who" | "if">;
  /** `some` is right as far as it goes. With `none`, the fields may only point the spell, and no steps may follow. */
  understood: "all" | "some" | "none";
}

export const isUndead: AbilityTest[] = [{ any: [{ targetIs: "undead" }, { targetIs: "void-healing" }] }];
export const isHurtByVoid: AbilityTest[] = [living, { not: { targetIs: "void-healing" } }];

const shapes = new Map([
  ["burst", "burst"],
  ["cylinder", "burst"],
  ["cone", "cone"],
  ["line", "line"],
  ["emanation", "around"],
]);
const counts = new Map([
  ["one", 1],
  ["two", 2],
  ["the triggering", 1],
  ["any number of", limits.targets],
]);

const creatures =
  /^(?:up to |\d or )?(?<count>\d+|[a-z]+|the triggering|any number of)(?<more> or more)? (?<sort>(?:(?:willing|living|undead),? )*(?:creatures?|undead|ally|allies|enemy|enemies|foes?))(?: touched| or (?:unattended )?objects?)?(?<rest>.*)$/;
const everyoneInArea =
  /^(?:all |you and (?:all )?)?(?<sort>(?:living and undead |living |undead )?(?:creatures|allies|enemies))(?: in (?:the )?area)?$/;

function rangeOf(text: string): number | undefined {
  const [, amount, unit] = /^([\d,]{1,7})[ -](feet|foot|ft\.?|miles?)$/.exec(text) ?? [];
  if (!amount) return text === "touch" ? 1 : undefined;
  return Math.min(limits.boardSide, squares(Number(amount.replaceAll(",", "")) * (unit?.startsWith("m") ? 5_280 : 1)));
}

/** Words such as "willing living creature" or "enemies". */
export function sortOf(words: string): Aim["fields"] {
  const [isForLiving, isForUndead] = [/\bliving\b/.test(words), /\bundead\b/.test(words)];
  return {
    ...(/\b(?:willing|ally|allies)\b/.test(words) && { who: "allies" }),
    ...(/\b(?:enemy|enemies|foes?)\b/.test(words) && { who: "enemies" }),
    ...(isForLiving !== isForUndead && { if: isForLiving ? [living] : isUndead }),
  };
}

export function aimOf(spell: Spell, rank: number): Aim {
  const [target = "", reach = ""] = [spell.target, spell.range].map((each) => each.trim().toLowerCase());
  const range = rangeOf(reach);
  if (spell.area.value) return areaOf(spell, rank, target, range);
  if (!target) return { fields: {}, understood: reach ? "none" : "all" };

  const { count = "", more, sort = "", rest = "" } = creatures.exec(target)?.groups ?? {};
  const targets = counts.get(count) ?? (Number(count) || 0);
  if (range === undefined || targets === 0) {
    return { fields: range !== undefined && /creature/.test(target) ? { range } : {}, understood: "none" };
  }
  const fields = { range, ...(targets > 1 && { targets: Math.min(targets, limits.targets), distinct: true }) };
  if (/^ or 1 (?:willing )?(?:living|undead)(?: creature)?$/.test(rest)) return { fields, understood: "all" };
  if (/^ that is undead or (?:otherwise )?has void healing$/.test(rest))
    return { fields: { ...fields, if: isUndead }, understood: "all" };
  if (rest && !rest.startsWith(", plus ")) return { fields, understood: "none" };
  return { fields: { ...fields, ...sortOf(sort) }, understood: more || rest ? "some" : "all" };
}

function areaOf(spell: Spell, rank: number, target: string, range: number | undefined): Aim {
  const { type = "burst", value = 0, details } = spell.area;
  const shape = shapes.get(type);
  const radius = squares(value + (spell.heightening.area ?? 0) * timesHeightened(spell, rank));
  // Only a burst can be put at a distance, and one with no range is placed by its text.
  const isPlaced = shape === "burst" ? range !== undefined : !spell.range.trim() || range === squares(value);
  if (!shape || !isPlaced || radius < 1 || radius > limits.boardSide) return { fields: {}, understood: "none" };
  const sort = target ? everyoneInArea.exec(target)?.groups?.sort : "";
  const fields = { area: `${shape} ${radius}`, ...(range !== undefined && { range }), ...sortOf(sort ?? "") };
  return { fields, understood: sort === undefined || details ? "none" : "all" };
}
