// What a spell does to those it reaches.
import { type AbilityStep, type AttackStep, branchesOf, type SaveStep } from "@affray/shared/protocol/steps";
import { saveKinds } from "@affray/shared/rulesets/d20/lexicon";
import type { Paragraph } from "../markup/markup.ts";
import { endsByItself } from "../prose/conditions.ts";
import { readDegrees } from "../prose/degrees.ts";
import { type Outcome, readOutcome, type Source } from "../prose/outcomes.ts";
import type { DamagePart } from "../terms.ts";
import { type Aim, isHurtByVoid, isUndead } from "./spell-aim.ts";
import { type Amount, increased } from "./spell-amounts.ts";
import type { Spell } from "./spell-fields.ts";
import { type Lead, naming } from "./spell-lead.ts";

export interface Cast {
  spell: Spell;
  amounts: readonly Amount[];
  lead: Lead;
  source: Source;
  dc: number | undefined;
  attack: number | undefined;
  /** What the caster adds to its damage, for its attribute and for being elite or weak. */
  bonus: number;
  /** How far the degrees can be trusted beyond the damage: not if heightening may have changed them. */
  trusts: "all" | "what-ends" | "damage";
}

export interface Effect {
  steps: AbilityStep[];
  whole: boolean;
  fields?: Aim["fields"];
}

const isPersistent = ({ category }: DamagePart): boolean => category === "persistent";
const isLasting = (step: AbilityStep): boolean => "damage" in step && /^\S+ persistent [^+]*$/.test(step.damage ?? "");

function profileOf(parts: readonly DamagePart[], { source, bonus, amounts }: Cast): string | undefined {
  const raised = parts.map((part, index) =>
    index === 0 ? { ...part, amount: increased(part.amount, String(bonus)) ?? part.amount } : part,
  );
  const traits = [...source.traits, ...amounts.flatMap(({ materials }) => materials)];
  return parts.length > 0 ? source.conversion.terms.profile(raised, traits) : undefined;
}

/** Nothing if the spell is better left as text. */
export function effectOf(cast: Cast): Effect | undefined {
  const { spell, amounts, lead } = cast;
  const [first] = amounts;
  const [isAttack, isSave] = [spell.traits.includes("attack"), spell.defense.save.statistic !== undefined];
  if (first?.heals && !isAttack && !isSave) {
    const steps = [
      { heal: increased(first.amount, first.applyMod ? String(cast.bonus) : "") ?? first.amount, magical: true },
    ];
    return lead.heals(first) ? { steps, whole: amounts.length === 1, fields: { who: "allies" } } : undefined;
  }
  if (amounts.some(({ harms }) => !harms) || (isAttack && isSave)) return undefined;

  const named = lead.damage(amounts);
  // Vitality harms only the undead, and void only the living.
  const only = named.length > 0 && ["vitality", "void"].find((type) => named.every((part) => part.type === type));
  const parts = named.filter(({ type }) => only || type !== "vitality");
  const deal = isAttack ? attackOf : isSave ? saveOf : sureHitOf;
  const effect = deal(parts, cast);
  if (!effect) return undefined;
  const extra = parts.length > 0 ? lead.extra() : undefined;
  const greater = extra && deal([...parts, extra.part], cast);
  const steps = greater
    ? [
        ...effect.steps.map((step) => ({ ...step, if: [{ not: extra.test }] })),
        ...greater.steps.map((step) => ({ ...step, if: [extra.test] })),
      ]
    : effect.steps;
  const whole = effect.whole && parts.length === named.length && (!extra || greater !== undefined);
  return { steps, whole, ...(only && { fields: { if: only === "void" ? isHurtByVoid : isUndead } }) };
}

function sureHitOf(parts: readonly DamagePart[], cast: Cast): Effect | undefined {
  const { spell, lead } = cast;
  const damage = profileOf(parts, cast);
  const isSure = !spell.duration.value && lead.degrees.length === 0 && !lead.has(/\b(?:sav(?:e|ing)|attack|check)/i);
  return damage && isSure ? { steps: [{ damage }], whole: true } : undefined;
}

/** Leaves out of a roll's branches what cannot be trusted. */
function trusted(step: SaveStep | AttackStep, damage: string | undefined, { trusts }: Cast): Effect {
  const isKept = (each: AbilityStep): boolean => {
    if (trusts === "damage") return "damage" in each && each.damage === damage;
    return trusts === "all" || !("give" in each) || endsByItself(each);
  };
  const kept = { ...step };
  for (const { field, steps } of branchesOf(step)) {
    // "As failure, but double the persistent damage" names it twice.
    const once = steps.filter((each) => !isLasting(each) || each === steps.findLast(isLasting));
    Object.assign(kept, { [field]: once.filter(isKept) });
  }
  return { steps: [kept], whole: branchesOf(step).every(({ steps }) => steps.every(isKept)) };
}

function saveOf(parts: readonly DamagePart[], cast: Cast): Effect | undefined {
  const { spell, lead, source, dc } = cast;
  const { statistic: save = "", basic } = spell.defense.save;
  const mention = /\bsav(?:e|ing)/;
  const isAtOnce = lead.plainly(lead.has(mention) ? mention : /./);
  const [atOnce, lasting] = [parts.filter((part) => !isPersistent(part)), parts.find(isPersistent)];
  const damage = profileOf(atOnce, cast);
  if (!dc || !isAtOnce || !saveKinds.some((kind) => kind === save) || (basic && !damage)) return undefined;

  lead.takeRiders(save);
  const isBasic = basic && !lead.degrees.some(({ heading }) => heading === "Success");
  const stated =
    isBasic && lead.degrees.length === 0
      ? [{ heading: "Failure", words: "It takes full damage", tags: [] }]
      : lead.degrees;
  const degrees = stated.map((each) => ({ ...each, words: spelledOut(each, atOnce, lasting) }));
  const { step, whole } = readDegrees(degrees, { save, dc, damage, basic: isBasic }, source);
  const effect = trusted(step, damage, cast);
  // A save neither halves nor doubles persistent damage, and twice the dice only comes near to that.
  return { ...effect, whole: whole && effect.whole && !lasting };
}

/** Says "half damage" for "half the fire damage", and gives the amount where a degree has only "persistent damage". */
function spelledOut(
  { heading, words }: Paragraph,
  atOnce: readonly DamagePart[],
  lasting: DamagePart | undefined,
): string {
  const plain = words.replace(
    /(half|full|double) (?:the )?([a-z]+) (?:damage|(?=and persistent))/,
    (all, share, kind) =>
      kind === "initial" || (atOnce.length === 1 && atOnce[0]?.type === kind)
        ? `${share} damage${all.endsWith(" ") ? " " : ""}`
        : all,
  );
  if (!lasting) return plain;
  const { amount, type } = lasting;
  const dealt = (share: string): string =>
    `${increased(amount, amount, Number(share === "double"))} persistent ${type} damage`;
  if (!plain.includes("persistent") && heading.endsWith("Failure"))
    return plain.replace(/(full|double) damage/, (all, share) => `${all} and ${dealt(share)}`);
  return plain
    .replace(/,? (?:and|but) no persistent (?:[a-z]+ )?damage/, "")
    .replace(/(?<=takes |and )(?:the )?(?:(full|double) )?(?:the )?persistent (?:[a-z]+ )?damage/, (_, share) =>
      dealt(share),
    );
}

function attackOf(parts: readonly DamagePart[], cast: Cast): Effect | undefined {
  const { spell, lead, source, attack, amounts } = cast;
  const { statistic = "ac" } = spell.defense.passive;
  if (!attack || statistic !== "ac" || !lead.plainly(/\bspell attack\b/)) return undefined;
  const outcomeOf = (heading: string): Outcome =>
    readOutcome(lead.degrees.find((each) => each.heading === heading)?.words ?? "", source);
  const [miss, hit, critical] = [outcomeOf("Failure"), outcomeOf("Success"), outcomeOf("Critical Success")];

  // Damage that only the degrees name is the attack's own, if it is what the fields have.
  const isInDegrees = parts.length === 0 && amounts.length > 0;
  const dealt = isInDegrees ? amounts.slice(0, 1) : parts;
  const damage = profileOf(dealt, cast);
  const isOwn = (step: AbilityStep): boolean => isInDegrees && "damage" in step && !isLasting(step);
  if (dealt.length > 0 && !damage) return undefined;
  if (isInDegrees && !hit.steps.some((step) => "damage" in step && step.damage === damage)) return undefined;

  // A critical runs both lists, so its own has only what a hit lacks.
  const onHit = hit.steps.filter((step) => !isOwn(step));
  const pushed = onHit.reduce((sum, step) => sum + ("push" in step ? step.push : 0), 0);
  const onCritical = critical.steps
    .filter((step) => !isOwn(step) && !onHit.some((each) => JSON.stringify(each) === JSON.stringify(step)))
    .map((step) => ("push" in step ? { push: step.push - pushed } : step));
  const step = { attack, ...(onHit.length > 0 && { onHit }), ...(onCritical.length > 0 && { onCritical }) };
  const effect = trusted({ ...step, ...(damage && { damage }) }, damage, cast);
  const isUsual = !miss.share && miss.steps.length === 0 && (hit.share ?? 1) === 1 && (critical.share ?? 2) === 2;
  const isExact =
    !isInDegrees && !dealt.some(isPersistent) && lead.degrees.every(({ heading }) => heading !== "Critical Failure");
  return { ...effect, whole: effect.whole && isUsual && isExact && [miss, hit, critical].every((each) => each.whole) };
}

/** Vitality that heals the living and harms the undead, or void that does the reverse. */
export function twofoldEffectOf(cast: Cast): Effect | undefined {
  const { spell, amounts, lead, source, dc } = cast;
  const [part] = amounts;
  const isVoid = part?.type === "void";
  const damage = profileOf(amounts, cast);
  const { statistic: save, basic } = spell.defense.save;
  if (!part || !damage || amounts.length > 1 || (!isVoid && part.type !== "vitality")) return undefined;
  if (part.harms && !(dc && save && basic)) return undefined;

  if (!lead.has(naming(`${part.written}|${part.amount}`, " "))) return undefined;
  lead.pass(
    /^(?!.*\b(?:bonus|penalty|until|rounds?)\b)(?:.*\b(?:living|undead)\b|The number of actions|\(\d actions?\))/,
  );
  const [healed, harmed] = isVoid ? [isUndead, isHurtByVoid] : [isHurtByVoid, isUndead];
  // Magic does not heal those that void does.
  const heal = { heal: part.amount, ...(!isVoid && { magical: true }) };
  if (!dc || !save || !part.harms) return { steps: [heal], whole: true, fields: { who: "allies", if: healed } };
  if (!part.heals) return { steps: [{ save, dc, damage }], whole: true, fields: { if: harmed } };
  const { traits, attributes } = source.conversion.creature;
  const feedsOnVoid = traits.value.includes("undead") || /(?:void|negative) healing/i.test(attributes.hp.details);
  const isSelfHealed = spell.area.type === "emanation" && feedsOnVoid === isVoid;
  const steps: AbilityStep[] = [
    { ...heal, if: healed },
    { save, dc, damage, if: harmed },
  ];
  return { steps: isSelfHealed ? [...steps, { ...heal, on: "self" }] : steps, whole: true };
}
