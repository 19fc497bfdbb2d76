import { formatDice, parseDice } from "@affray/shared/dice/expression";
import type { Values } from "@affray/shared/forms/fields";
import { isRefusal, type Refusal, refuse } from "@affray/shared/refusal";
import { signed } from "@affray/shared/wording";
import { type Conversion, type Strike, squares } from "./conversion.ts";
import type { Feature } from "./feature.ts";
import { nameOf, spaced } from "./format/fields.ts";
import type { StrikeItem } from "./format/items.ts";
import { plainText } from "./markup/markup.ts";
import { partsOf } from "./markup/roll-formula.ts";
import type { DamagePart } from "./terms.ts";

const patterns = {
  reach: /^reach(?:-(\d{1,4}))?$/,
  range: /^(?:range|range-increment|thrown)-(\d{1,4})$/,
  deadly: /^deadly-([1-9]?)(d[1-9]\d?)$/,
  fatal: /^fatal-d([1-9]\d?)$/,
  reload: /^reload-(\d)$/,
  agile: /^agile$/,
};

function traitOf({ traits }: StrikeItem, kind: keyof typeof patterns): RegExpExecArray | undefined {
  return traits.flatMap((trait) => [patterns[kind].exec(trait)]).find((match) => match !== null);
}

function damageOf({ damageRolls }: StrikeItem, adjustment: number): DamagePart[] | Refusal {
  const parts: DamagePart[] = [];
  for (const { damage, damageType = "untyped", category } of Object.values(damageRolls)) {
    const [rolled, second] = partsOf(damage.trim() || "0", {}) ?? [];
    if (!rolled || second) return refuse("invalid", `The damage "${nameOf(damage)}" is not dice such as 2d6+3.`);
    if (rolled.dice !== "0") parts.push({ amount: rolled.dice, type: damageType, category });
  }
  // A file's parts are in no order, but precision and modifiers join the first, which has to be the blow itself.
  const [first, ...others] = parts.sort((a, b) => rankOf(a) - rankOf(b));
  return first
    ? [{ ...first, amount: plus(first.amount, adjustment) }, ...others]
    : [{ amount: "0", type: "bludgeoning" }];
}

function rankOf({ type, category }: DamagePart): number {
  if (category || type === "bleed" || type === "precision") return 2;
  return ["bludgeoning", "piercing", "slashing"].includes(type) ? 0 : 1;
}

function plus(amount: string, more: number): string {
  const read = parseDice(amount);
  if (isRefusal(read)) return amount;
  const bonus = read.bonus + more;
  return formatDice({ ...read, bonus: read.dice.length > 0 ? bonus : Math.max(1, bonus) });
}

export function readStrike(conversion: Conversion, item: StrikeItem): Strike | Refusal {
  const parts = damageOf(item, conversion.adjustment);
  if (isRefusal(parts)) return parts;
  const profile = conversion.terms.profile(parts, item.traits);
  if (!profile) {
    const damage = parts.map(({ amount, type }) => `${amount} ${type}`).join(" + ");
    return refuse("invalid", `This table cannot deal the damage "${nameOf(damage)}".`);
  }
  const thrown = item.weaponType === "melee" ? undefined : traitOf(item, "range")?.[1];
  const range = item.range.increment ?? item.range.max ?? Number(thrown ?? (item.weaponType === "ranged" ? 10 : 0));
  const reach = traitOf(item, "reach");
  const feet = range || (reach ? Number(reach[1] ?? 10) : 5);
  // House ruling: no two creatures share a square, so a reach of 0 is the next one.
  return { id: conversion.idFor(item.name), item, isMelee: !range, range: Math.max(1, squares(feet)), profile };
}

/** A Strike's weapon, and the way to reload it if it has to be. */
export function weaponOf(conversion: Conversion, { id, item, range, profile }: Strike): [Values, ...Feature[]] {
  const [deadly, fatal] = [traitOf(item, "deadly"), traitOf(item, "fatal")];
  const weapon = {
    id,
    name: item.name,
    profile,
    bonus: item.bonus,
    range,
    ...(traitOf(item, "agile") && { agile: true }),
    ...(deadly && { deadly: `${deadly[1] || 1}${deadly[2]}` }),
    ...(fatal && { fatal: Number(fatal[1]) }),
  };
  const actions = Number(traitOf(item, "reload")?.[1] ?? 0);
  if (actions === 0) return [weapon];
  const loaded = conversion.idFor(`${item.name} loaded`);
  const name = nameOf(`Reload ${item.name}`);
  return [
    { ...weapon, spends: { [loaded]: 1 } },
    {
      abilities: [{ id: conversion.idFor(name), name, actions, range: 0, do: [{ restore: loaded, on: "self" }] }],
      resources: [{ id: loaded, name: nameOf(`${item.name} loaded`), max: 1, refills: "fight" }],
    },
  ];
}

/** All that the file says of a Strike and its weapon does not, in a line. */
export function asideOn({ terms }: Conversion, { item, isMelee }: Strike): string[] {
  const rolls = Object.values(item.damageRolls);
  const parts = rolls.map(({ damage, damageType = "" }) => ({ amount: damage, type: damageType }));
  const isRuled = (trait: string): boolean =>
    Object.values(patterns).some((pattern) => pattern.test(trait) && !(isMelee && pattern === patterns.range)) ||
    terms.tagsFor(trait, parts).length > 0;
  const { value, custom } = item.attackEffects;
  const effects = [...value, custom].filter(Boolean).map(spaced);
  const asides = [
    item.traits
      .filter((trait) => !isRuled(trait))
      .map(spaced)
      .join(", "),
    item.range.increment ? `range increment ${item.range.increment} feet` : "",
    effects.length > 0 ? `plus ${effects.join(", ")}` : "",
    rolls.some(({ category }) => category === "splash") ? "its splash also hits those next to the target" : "",
    item.rules.length > 0 ? "Foundry has further rules for it" : "",
    plainText(item.description),
  ].filter(Boolean);
  return asides.length > 0 ? [`${item.name} ${signed(item.bonus)}: ${asides.join("; ")}`] : [];
}
