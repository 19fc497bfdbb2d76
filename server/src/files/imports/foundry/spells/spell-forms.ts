// The ways to cast one spell at one rank: Foundry's overlays, with its fixed heightening laid over each.
import { isValues } from "@affray/shared/forms/fields";
import { type Spell, spellSchema } from "./spell-fields.ts";

export interface Form {
  spell: Spell;
  /** What tells it from the spell's other forms, such as "3 actions" or "Melee". */
  label: string;
}

/** As deep as a spell's fields go: `damage.0.formula`. */
const depthOfFields = 3;
/** Any others are left to the text. */
const mostForms = 6;

function merged(under: unknown, over: unknown, depth = depthOfFields): unknown {
  if (depth === 0 || !isValues(under) || !isValues(over)) return over;
  const changes = Object.entries(over).map(([key, value]) => [key, merged(under[key], value, depth - 1)]);
  return { ...under, ...Object.fromEntries(changes) };
}

/** `system` is the spell as it was saved. */
export function heightened(system: unknown, spell: Spell, rank: number, overlay: unknown = {}): Spell | undefined {
  const { type, levels } = spell.heightening;
  const layers = Array.from({ length: rank }, (_, index) => (type === "fixed" && levels[index + 1]) || {});
  return spellSchema.safeParse([overlay, ...layers].reduce((under, over) => merged(under, over), system)).data;
}

const amountsOf = ({ damage }: Spell): string => String(Object.values(damage).map(({ formula }) => formula));
const reachOf = ({ time, range, area, target }: Spell): string => JSON.stringify([time, range, area, target]);

/** The usual form comes first: that of two actions, if there is a choice. */
export function formsOf(system: unknown, spell: Spell, rank: number): Form[] {
  const plain = heightened(system, spell, rank);
  if (!plain) return [];
  const overlays = Object.values(spell.overlays).toSorted((a, b) => (a.sort ?? 0) - (b.sort ?? 0));
  const forms = overlays.slice(0, mostForms).flatMap((overlay): Form | [] => {
    const form = heightened(system, spell, rank, overlay.system);
    // One that only deals more is for a case that its text names, and is not the caster's to choose.
    if (!form || (reachOf(form) === reachOf(plain) && amountsOf(form) !== amountsOf(plain))) return [];
    const named = /\(([^()]*)\)$/.exec(overlay.name.trim())?.[1];
    return { spell: form, label: named ?? (form.time === plain.time ? "" : actionWords(form.time)) };
  });
  const isUsual = ({ spell: { time } }: Form): number => Number(time.trim() === "2");
  return forms.length > 0 ? forms.toSorted((a, b) => isUsual(b) - isUsual(a)) : [{ spell: plain, label: "" }];
}

/** A casting time in words. Foundry writes "2" or "1 to 3" for actions. */
export function actionWords(time: string): string {
  return /\d$/.test(time) ? `${time} ${time === "1" ? "action" : "actions"}` : time;
}

/** How many times the spell's "Heightened (+n)" counts. */
export function timesHeightened({ level, heightening: { type, interval } }: Spell, rank: number): number {
  return type === "interval" && interval && interval > 0 ? Math.floor(Math.max(0, rank - level) / interval) : 0;
}
