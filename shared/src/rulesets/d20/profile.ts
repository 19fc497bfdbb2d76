import type { Shape } from "../../board/shapes.ts";
import { type DiceExpression, formatDice } from "../../dice/expression.ts";
import { onceFor } from "../../once-for.ts";
import { plural } from "../../wording.ts";
import type { saveKinds } from "./lexicon.ts";
import type { D20Settings } from "./settings.ts";

export interface Part {
  amount: DiceExpression;
  /** For precision damage, the type that it joins. */
  type: string;
  kind: "plain" | "precision" | "persistent";
}

export interface Profile {
  parts: readonly Part[];
  tags: readonly string[];
  materials: readonly string[];
  /** The percentages written with tags. */
  percents: Readonly<Record<string, number>>;
  shape?: Shape;
  /** It has no area of its own, but arrives in that of an ability or a weapon. */
  isArea?: true;
  save?: { kind: (typeof saveKinds)[number]; dc: number };
  /** In rounds. */
  lingers?: number;
}

export function hasTag({ tags }: Profile, tag: string): boolean {
  return tags.includes(tag);
}

/** Its tags, materials and types. */
export const wordsOf = onceFor(({ tags, materials, parts }: Profile) => [
  ...tags,
  ...materials,
  ...parts.map(({ type }) => type),
]);

export function withTag(profile: Profile, tag: string): Profile {
  return hasTag(profile, tag) ? profile : { ...profile, tags: [...profile.tags, tag] };
}

export function withoutTags(profile: Profile, tags: readonly string[]): Profile {
  const kept = profile.tags.filter((tag) => !tags.includes(tag));
  return kept.length < profile.tags.length ? { ...profile, tags: kept } : profile;
}

export function formatPart({ amount, type, kind }: Part): string {
  const words = { plain: type, precision: "precision", persistent: `persistent ${type}` };
  return `${formatDice(amount)} ${words[kind]}`;
}

function tagsOf({ tags, materials, percents }: Profile): string[] {
  return [...materials, ...tags.map((tag) => (percents[tag] === undefined ? tag : `${percents[tag]}% ${tag}`))];
}

/** The profile in the notation, as it is stored on a cloud or a condition. */
export function formatProfile(profile: Profile): string {
  const { parts, shape, save, lingers } = profile;
  const area = [
    shape && `${shape.kind} ${shape.radius}`,
    save && `${save.kind} ${save.dc}`,
    lingers && `lingers ${lingers}`,
  ];
  const tags = [...area, ...tagsOf(profile)].filter(Boolean).join(", ");
  return `${parts.map(formatPart).join(" + ")}${tags && ` | ${tags}`}`.trim();
}

export function explainProfile(profile: Profile, { savePercent }: D20Settings): string {
  const { parts, shape, save, lingers } = profile;
  const damage = parts.map((part) => `${formatPart(part)}${part.kind === "precision" ? ` (as ${part.type})` : ""}`);
  return [
    damage.join(" + ") || "No damage",
    shape && `in a ${shape.kind} of ${plural(shape.radius, "square")}, with no attack roll`,
    save && `${savePercent === 50 ? "halved" : `cut to ${savePercent}%`} by a ${save.kind} save of ${save.dc}`,
    lingers && `as a cloud for ${plural(lingers, "round")}`,
    ...tagsOf(profile),
  ]
    .filter(Boolean)
    .join(", ");
}
