import { z } from "zod";
import type { Play } from "../engine/play.ts";
import { describeAbility } from "../mechanics/ability-wording.ts";
import { onceFor } from "../once-for.ts";
import { abilitySchema, resourceSchema } from "../protocol/abilities.ts";
import { itemSchema } from "../protocol/gear.ts";
import { isSameJson } from "../protocol/plain-json.ts";
import type { Combatant } from "../state/records.ts";
import { either, whoControls, whoReadsSheet } from "../visibility/audience.ts";
import { capitalised } from "../wording.ts";

type Values = Record<string, unknown>;

const longestValue = 60;
const mostInLine = 4;

/** Undefined for what is too involved for a line of the log. */
function wordsFor(value: unknown): string | undefined {
  if (typeof value === "boolean") return value ? "yes" : "no";
  const parts: unknown[] = [value ?? []].flat();
  const words = parts.some((part) => typeof part === "object") ? undefined : parts.join(", ") || "none";
  return words && words.length <= longestValue ? words : undefined;
}

/** Each field, with the title that its form gives it. */
const titlesOf = onceFor((schema: z.ZodType): [key: string, title: string][] =>
  Object.entries(z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }).properties ?? {}).map(
    ([key, field]) => [key, (typeof field === "object" && field.title) || capitalised(key)],
  ),
);

/** "HP 30 → 35", for each of a form's fields that differs. */
function fieldChanges(schema: z.ZodType, was: Values, is: Values): string[] {
  return titlesOf(schema).flatMap(([key, title]) => {
    if (isSameJson(was[key], is[key])) return [];
    const [from, to] = [wordsFor(was[key]), wordsFor(is[key])];
    return from && to ? `${title} ${from} → ${to}` : `${title} changed`;
  });
}

type Piece = Values & { id: string; name: string };

function listChanges(noun: string, schema: z.ZodType, was: readonly Piece[], is: readonly Piece[]): string[] {
  const gone = was.filter(({ id }) => !is.some((each) => each.id === id));
  return [
    ...is.flatMap((piece) => {
      const old = was.find(({ id }) => id === piece.id);
      const gist = wordsFor(piece.profile ?? piece.amount ?? piece.max ?? {});
      if (!old) return `new ${noun} ${piece.name}${gist ? ` (${gist})` : ""}`;
      const changes = fieldChanges(schema, old, piece);
      return changes.length > 0 ? `${old.name} (${changes.join(", ")})` : [];
    }),
    ...gone.map(({ name }) => `${name} removed`),
  ];
}

/** Tells what a player has changed to those who may read the sheet, and a new name to all who see it. */
export function announceOwnEdit(play: Play, player: string, was: Combatant, is: Combatant): void {
  const { sheetSchema, weaponSchema } = play.ruleset;
  const onSheet = [
    ...(was.name === is.name ? [] : [`renamed ${is.name}`]),
    ...(was.picture === is.picture ? [] : [is.picture ? "new picture" : "picture removed"]),
    ...fieldChanges(sheetSchema, was.sheet, is.sheet),
    ...listChanges("weapon", weaponSchema, was.weapons, is.weapons),
    ...listChanges("item", itemSchema, was.items, is.items),
    ...listChanges("resource", resourceSchema, was.resources, is.resources),
    ...listChanges("ability", abilitySchema, was.abilities, is.abilities),
  ];
  const offSheet = (["notes", "tactics"] as const).filter((field) => was[field] !== is[field]);
  const changes = [...onSheet, ...offSheet.map((field) => `${field} changed`)];
  const readers = onSheet.length > 0 ? whoReadsSheet(play.state, is) : whoControls(is);
  const more = changes.length > mostInLine ? [`and ${changes.length - mostInLine} more`] : [];
  const line = `${player} edits ${was.name}: ${[...changes.slice(0, mostInLine), ...more].join("; ") || "nothing changed"}`;
  const isOutward = was.name !== is.name || was.picture !== is.picture;
  const outward = was.name === is.name ? `${is.name} has a new look` : `${was.name} is now called ${is.name}`;
  play.announce((sees) => (sees(readers) ? line : outward), isOutward ? either(readers, play.whoSees(is)) : readers);
  const rewritten = is.abilities.filter((ability) => !was.abilities.some((old) => isSameJson(old, ability)));
  const details = [
    ...(more.length > 0 ? changes : []),
    ...rewritten.map(
      (ability) =>
        `${ability.name}: ${describeAbility(ability, { ...is, conditions: undefined, pools: play.ruleset.pools })}`,
    ),
  ];
  if (details.length === 0) return;
  const steps = details.map((text) => ({ kind: "noted" as const, text: capitalised(text) }));
  play.report.passages.push({ viewFor: (sees) => (sees(readers) ? { title: "Changes", steps } : undefined) });
}
