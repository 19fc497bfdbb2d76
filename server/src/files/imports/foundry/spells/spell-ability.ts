// One spell at one rank, as an ability for each way to cast it.
import { limits } from "@affray/shared/limits";
import { byHand } from "../actions/reading.ts";
import type { Conversion } from "../conversion.ts";
import type { AbilityDraft } from "../feature.ts";
import { type Paragraph, plainText, readMarkup } from "../markup/markup.ts";
import { duration, roundsOf } from "../prose/phrases.ts";
import { aimOf } from "./spell-aim.ts";
import { amountsOf } from "./spell-amounts.ts";
import { type Casting, remarksIn } from "./spell-castings.ts";
import type { Spell } from "./spell-fields.ts";
import { actionWords, formsOf, heightened, timesHeightened } from "./spell-forms.ts";
import { heighten } from "./spell-heightening.ts";
import { Lead } from "./spell-lead.ts";
import { type Cast, effectOf, twofoldEffectOf } from "./spell-steps.ts";
import { spellText, traitRules } from "./spell-text.ts";

export interface Known {
  name: string;
  /** Its fields as they were saved, and as they were read. */
  system: unknown;
  saved: Spell;
  casting: Casting;
  conversion: Conversion;
}

type Unnumbered = Omit<AbilityDraft, "id">;
type Rules = Omit<Unnumbered, "name">;

const knownRemark =
  /^(?:at will|constant|self only|cantrip|(?:rank|level) \d+|\d+\w\w (?:rank|level)(?: spell)?|x ?\d+)$/;
const missiles = /For each additional action you use[^.]{0,80}increase the number of \w+ you \w+ by one/;
const energies = ["acid", "cold", "electricity", "fire", "force", "sonic", "spirit", "vitality", "void"];

export function abilitiesOf(known: Known): Unnumbered[] {
  const { name, system, saved, casting, conversion } = known;
  const { rank, entry, resource } = casting;
  const paragraphs = readMarkup(saved.description, dataAt(rank, conversion));
  const adjusted = (number: number | undefined): number | undefined =>
    number ? number + conversion.adjustment : undefined;
  const dc = adjusted(saved.ritual ? conversion.creature.spellcasting.rituals.dc : entry?.spelldc.dc);
  const numbers = { dc, attack: adjusted(entry?.spelldc.value) };
  const abilityOf = (spell: Spell, rules: Rules, label = ""): Unnumbered => ({
    name: label ? `${name} (${label})` : name,
    text: spellText(spell, paragraphs, { rank, from: entry?.name, ...numbers }),
    ...(remarksIn(name).includes("constant")
      ? { passive: true }
      : { ...timeOf(spell), ...(resource && { spends: { [resource.id]: 1 } }), tags: tagsOf(spell, known), ...rules }),
  });

  const plain = heightened(system, saved, rank) ?? saved;
  const isVolley = plain.time === "1 to 3" && paragraphs.some(({ words }) => missiles.test(words));
  const forms = isVolley
    ? ["2", "1", "3"].map((time) => ({ spell: { ...plain, time }, label: actionWords(time) }))
    : formsOf(system, saved, rank);
  const played = forms.flatMap(({ spell, label }) => {
    const rules = rulesOf(known, spell, paragraphs, numbers, isVolley);
    return rules ? { spell, label, rules } : [];
  });
  if (played.length === 0) {
    const { fields } = aimFor(known, plain);
    return [abilityOf(plain, { ...fields, ...(fields.range && onlySaveOf(plain, paragraphs, dc)) })];
  }
  const isAll = played.length >= Object.keys(saved.overlays).length;
  return played.map(({ spell, label, rules }, index) =>
    abilityOf(spell, isAll ? rules : { ...rules, partial: true }, index === 0 ? "" : label || `form ${index + 1}`),
  );
}

const targetSaves =
  /(?:^|\. )(?:The target|It) must attempt an? \w+ save\.|effects? (?:depends?|based) on (?:its|the target's) \w+ save\./;

/** The rest of the spell was not understood, but its target plainly rolls this. */
function onlySaveOf({ defense, time, damage }: Spell, paragraphs: readonly Paragraph[], dc?: number): Rules {
  const { statistic: save } = defense.save;
  const isPlain =
    /^[1-3]$/.test(time) && Object.keys(damage).length === 0 && targetSaves.test(paragraphs[0]?.words ?? "");
  return save && dc && isPlain ? { do: [{ save, dc }], ...byHand } : {};
}

function dataAt(rank: number, { level }: Conversion): Record<string, number> {
  return { "item.rank": rank, "item.level": rank, "spell.rank": rank, "spell.level": rank, "actor.level": level };
}

/** Of a choice such as "1 to 3", the least. */
function timeOf({ time, ritual }: Spell): Rules {
  const given = time.trim().toLowerCase();
  const [, actions] = /^([1-3])(?: actions?| (?:to|or) .*)?$/.exec(given) ?? [];
  if (given === "reaction") return { when: "other" };
  if (given === "free") return { actions: 0 };
  if (ritual || /^\d+ (?:minute|hour|day|week)/.test(given)) return { actions: 0, if: [{ not: { inFight: true } }] };
  return { actions: Number(actions ?? 1) };
}

/** An immunity to a tag stops the whole spell, so an energy is left out if the spell deals or heals anything else. */
function tagsOf({ traits, damage }: Spell, { conversion, casting }: Known): string[] {
  const isAll = (type: string): boolean =>
    Object.values(damage).every((part) => part.type === type && !part.kinds.includes("healing"));
  const all = ["magical", casting.entry?.tradition ?? "", ...traits];
  const kept = all.filter((trait) => trait && (!energies.includes(trait) || isAll(trait)));
  return [...new Set(kept.map((trait) => conversion.terms.tag(trait)))].slice(0, limits.tags);
}

function aimFor({ name, casting }: Known, spell: Spell): ReturnType<typeof aimOf> {
  const aim = aimOf(spell, casting.rank);
  if (remarksIn(name).includes("self only") && !aim.fields.area) return { ...aim, fields: { range: 0 } };
  // A spell that takes minutes keeps the test that says so.
  const { if: _, ...pointing } = aim.fields;
  return timeOf(spell).if ? { ...aim, fields: pointing } : aim;
}

function roundsIn({ duration: { value, sustained } }: Spell): number | undefined {
  const [, amount = "", unit = ""] = new RegExp(`^${duration}$`).exec(value) ?? [];
  const rounds = value === "until the start of your next turn" ? 1 : unit && roundsOf(amount, unit);
  return typeof rounds === "number" && !sustained ? rounds : undefined;
}

/** Nothing if this form cannot be played without guessing. */
function rulesOf(
  known: Known,
  spell: Spell,
  paragraphs: readonly Paragraph[],
  numbers: Pick<Cast, "dc" | "attack">,
  isVolley: boolean,
): Rules | undefined {
  const { name, saved, casting, conversion } = known;
  const { rank, entry, resource } = casting;
  const aim = aimFor(known, spell);
  const amounts = amountsOf(spell, saved, rank);
  const hasProviso = spell.requirements || paragraphs.some(({ heading }) => /^(?:Trigger|Requirement)/.test(heading));
  const isCastAtOnce = spell.time === "reaction" || (/^[1-3]$/.test(spell.time) && !hasProviso);
  const isPlain = remarksIn(name).every((remark) => knownRemark.test(remark)) && !spell.ritual;
  const isAimed = aim.understood !== "none" && (aim.fields.area ?? aim.fields.range) !== undefined;
  if (!amounts || !isCastAtOnce || !isPlain || !isAimed || saved.description.length > limits.abilityText)
    return undefined;

  const unheightened = plainText(saved.description, dataAt(saved.level, conversion));
  const reworded = heighten({ paragraphs, unheightened, level: saved.level, rank, amounts });
  if (amounts.length > 0 && (reworded.times ?? timesHeightened(spell, rank)) !== timesHeightened(spell, rank))
    return undefined;
  const hasOtherDice = amountsOf(saved, saved, rank)?.some(({ amount }, index) => amount !== amounts[index]?.amount);
  const rounds = roundsIn(spell);
  const isTimed = rounds !== undefined || !(spell.duration.value || spell.duration.sustained);
  const attribute = conversion.creature.abilities[entry?.ability || "cha"]?.mod ?? 0;
  const lead = new Lead(reworded.body);
  const cast: Cast = {
    ...numbers,
    spell,
    amounts,
    lead,
    source: { conversion, name: name.replace(/\s*\(.*/s, ""), traits: [...spell.traits, "magical"], rounds },
    bonus: (amounts[0]?.applyMod ? attribute : 0) + conversion.adjustment * (resource ? 2 : 1),
    trusts: !reworded.whole || hasOtherDice ? "damage" : isTimed ? "all" : "what-ends",
  };
  const isTwofold = Object.values(saved.damage).some(({ kinds }) => kinds.length > 1);
  const effect = isTwofold ? twofoldEffectOf(cast) : effectOf(cast);
  if (!effect) return undefined;

  const isWhole = effect.whole && lead.whole && reworded.whole && aim.understood === "all" && !hasProviso;
  const [first] = effect.steps;
  const isIdle = first && "save" in first && !first.damage && !first.onFailure?.length;
  return {
    ...(aim.fields.area && !isTwofold && lead.sort),
    ...aim.fields,
    ...effect.fields,
    ...(isVolley && { targets: Number(spell.time) * (1 + reworded.moreMissiles) }),
    do: effect.steps,
    ...((!isWhole || traitRules(spell, rank).length > 0) && { partial: true }),
    ...(isIdle && { manual: true }),
  };
}
