// A spell's stat block, as the text of its ability.
import { capitalised } from "@affray/shared/wording";
import { sanctityLeft } from "../feature.ts";
import { type Paragraph, textOf } from "../markup/markup.ts";
import type { Spell } from "./spell-fields.ts";
import { actionWords } from "./spell-forms.ts";

interface Particulars {
  rank: number;
  /** The name of its spellcasting entry. */
  from: string | undefined;
  dc: number | undefined;
  attack: number | undefined;
}

/** Rules that come with a trait, which no description repeats and the table does not play. */
export function traitRules({ traits, damage }: Spell, rank: number): string[] {
  return [
    ...(traits.includes("incapacitation") ? [`A creature above level ${2 * rank} fares one degree better.`] : []),
    ...(traits.includes("death") ? ["A creature that it brings to 0 HP dies."] : []),
    ...sanctityLeft(
      traits,
      Object.values(damage).flatMap(({ type, kinds }) => (kinds.includes("healing") ? [] : (type ?? []))),
    ),
  ];
}

export function spellText(
  spell: Spell,
  paragraphs: readonly Paragraph[],
  { rank, from, dc, attack }: Particulars,
): string {
  const { traits, time, range, area, target, duration, defense, requirements, cost, ritual } = spell;
  const kind = ritual ? "ritual" : traits.includes("cantrip") ? "cantrip" : "spell";
  const { statistic, basic } = defense.save;
  const isRequired = paragraphs.some(({ heading }) => heading.startsWith("Requirement"));
  const facts = {
    Cast: actionWords(time),
    Cost: cost,
    Requirements: !isRequired && requirements,
    Range: range,
    Area: area.details || (area.value && `${area.value}-foot ${area.type ?? "burst"}`),
    Targets: target,
    Attack: traits.includes("attack") && attack && `+${attack}`,
    Save: statistic && `${basic ? "basic " : ""}${capitalised(statistic)}`,
    DC: dc && (statistic || ritual || paragraphs.some(({ words }) => /\bDC\b|counteract|disbelieve/.test(words))) && dc,
    Duration:
      duration.sustained && !/sustained/i.test(duration.value)
        ? ["sustained", duration.value].filter(Boolean).join(" up to ")
        : duration.value,
  };
  const stated = Object.entries(facts).flatMap(([label, value]) =>
    value ? `${label}: ${String(value).replace(/\.$/, "")}.` : [],
  );
  const line = (words: string): Paragraph => ({ heading: "", words, tags: [] });
  const particulars = [`Rank ${rank} ${kind}${from ? ` (${from})` : ""}.`, ...stated].join(" ");
  return textOf([...paragraphs, ...[...traitRules(spell, rank), particulars].map(line)]);
}
