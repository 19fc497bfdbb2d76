// Each action, reaction and passive of a creature as an ability, automated as far as its words were understood.
import { limits } from "@affray/shared/limits";
import { everyStep } from "@affray/shared/protocol/steps";
import { type Conversion, squares } from "../conversion.ts";
import { type AbilityDraft, type Feature, sanctityLeft } from "../feature.ts";
import type { ActionItem } from "../format/items.ts";
import { type Paragraph, readMarkup, textOf } from "../markup/markup.ts";
import { isDegree } from "../prose/degrees.ts";
import { feet, phrase, sentencesOf } from "../prose/phrases.ts";
import { readAffliction } from "./afflictions.ts";
import { readEffect, rechargeIn } from "./effect.ts";
import { readGlossary } from "./glossary.ts";
import { paraphraserFor } from "./paraphrases.ts";
import { readPassive } from "./passives.ts";
import { byHand, type Draft, type Made, type Reading, type Rules, reachOf } from "./reading.ts";
import { readStatedRoll } from "./stated-roll.ts";
import { readRequirement, readTrigger, usesOf } from "./triggers.ts";

/** One feature for each of the creature's actions, in their order. */
export function featuresOfActions(conversion: Conversion): Feature[] {
  const { actions } = conversion.creature;
  const ids = actions.map(({ name }) => conversion.idFor(name));
  const indexOf = (name: string): number => actions.findIndex((each) => each.name.toLowerCase() === name.toLowerCase());
  const paraphrase = paraphraserFor(conversion);
  const read = actions.map((item) => {
    const written = readMarkup(item.description, { "actor.level": conversion.level });
    const text = textOf(written);
    // What was cut short cannot be read as a whole.
    const paragraphs = (text.length < limits.abilityText ? written.filter(isOwnRule) : []).map((paragraph) => ({
      ...paragraph,
      words: paraphrase(paragraph.words),
    }));
    const { name, traits } = item;
    const reading: Reading = { conversion, item, name, traits, paragraphs, idOf: (other) => ids[indexOf(other)] };
    return { text, reading };
  });
  const afflictions = read.map(({ reading }) => readAffliction(reading));
  const exposure = (name: string) => {
    const affliction = afflictions[indexOf(name)];
    return affliction && [affliction.step];
  };
  const lent = new Map<Reading, Rules | undefined>();
  const borrow = (words: string): Rules | undefined => {
    const lender = read.find(({ reading: { name } }) =>
      `${words} `.toLowerCase().startsWith(`${name.toLowerCase()} `),
    )?.reading;
    if (!lender) return undefined;
    const venom = exposure(lender.name);
    if (!lent.has(lender)) lent.set(lender, venom ? { do: venom } : (readGlossary(lender) ?? readWords(lender))?.rules);
    return lent.get(lender);
  };
  const features = read.map(({ text, reading }, index) =>
    featureOf({ ...reading, exposure, borrow }, ids[index] ?? "", text),
  );
  // A venom that another action delivers needs no button of its own.
  return features.map((feature, index) => {
    const { step, whole } = afflictions[index] ?? {};
    const isIn = ({ abilities }: Feature): boolean => step !== undefined && everyStep(abilities[0].do).includes(step);
    if (actions[index]?.actionType !== "passive" || !features.some((other) => other !== feature && isIn(other)))
      return feature;
    const [{ id, name, text }] = feature.abilities;
    return {
      ...feature,
      abilities: [{ id, name, text, passive: true, ...(!whole && { partial: true }) }],
      isOnSheet: true,
    };
  });
}

/** These entries of the glossary only say how to read the rest. */
function isOwnRule({ tags }: Paragraph): boolean {
  return !tags.some((tag) => tag.kind === "glossary" && ["Aura", "Disease", "Poison"].includes(tag.key));
}

const headings = {
  frequency: /^frequency$/i,
  trigger: /^trigger$/i,
  requirement: /^requirements?$/i,
  effect: /^(?:effect)?$/i,
};

function sentencesUnder(heading: RegExp, paragraphs: readonly Paragraph[]): string[] {
  return paragraphs.filter((each) => heading.test(each.heading)).flatMap(({ words }) => sentencesOf(words));
}

function featureOf(reading: Reading, id: string, text: string): Feature {
  const { item, name, paragraphs, conversion } = reading;
  const { rules: found = {}, companion, ...feature } = readGlossary(reading) ?? readWords(reading) ?? {};
  const rules = { ...costOf(item, found), ...found };
  const isPlayed = Object.keys(found).length > 0 || feature.riders !== undefined;
  // Its rule for creatures of a higher level is not played.
  if (isPlayed && item.traits.includes("incapacitation")) rules.partial = true;
  const frequency = sentencesUnder(headings.frequency, paragraphs).join(". ");
  const uses = usesOf(frequency, reading);
  if (isPlayed && !uses && (frequency || item.frequency)) Object.assign(rules, byHand);
  // What is left as text still has to recharge.
  if (!isPlayed && !rules.passive) {
    const waits = sentencesUnder(headings.effect, paragraphs).map((sentence) => rechargeIn(sentence, reading));
    rules.recharge = waits.find(Boolean)?.recharge;
  }
  if (uses && !rules.passive && !rules.spends) {
    const resource = { id: conversion.idFor(`${name} uses`), name, ...uses };
    rules.spends = { [resource.id]: 1 };
    feature.resources = [resource];
  }
  const left = sanctityLeft(item.traits, damageIn(rules));
  if (left.length > 0) rules.partial = true;
  const ability = tidied({ id, name, text: [text, ...left].join("\n"), ...rules, tags: tagsOf(reading, rules) });
  return { ...feature, abilities: companion ? [ability, companion] : [ability] };
}

function costOf({ actionType, actions }: ActionItem, found: Rules): Rules {
  if (actionType === "passive") return found.when || found.do ? {} : { passive: true };
  if (actionType === "reaction") return { when: "other" };
  return { actions: actionType === "free" ? 0 : (actions ?? 1) };
}

function readWords(reading: Reading): Made | undefined {
  const { item, paragraphs } = reading;
  const sentences = sentencesUnder(headings.effect, paragraphs);
  const [trigger, requirement] = [headings.trigger, headings.requirement].map((heading) =>
    sentencesUnder(heading, paragraphs).join(". "),
  );
  const hasMore = paragraphs.some(
    (each) => !isDegree(each) && !Object.values(headings).some((heading) => heading.test(each.heading)),
  );
  if (item.actionType === "passive") {
    const isLimited = trigger || requirement || item.frequency || sentencesUnder(headings.frequency, paragraphs)[0];
    const made = isLimited ? undefined : readPassive(sentences, reading);
    return made && hasMore && !readAffliction(reading) ? { ...made, rules: { ...made.rules, partial: true } } : made;
  }
  // A reaction that is an aura opens with its size, which its trigger repeats.
  if (trigger && /^\d+ feet$/.test(sentences[0] ?? "")) sentences.shift();
  const start = startOf(trigger ?? "", requirement ?? "", reading);
  const draft = readEffect(sentences, start, reading) ?? readStatedRoll(sentences, start, reading);
  if (!draft || (draft.when === "goes-down" && !draft.area && draft.do.some(({ on }) => on !== "self")))
    return undefined;
  if (hasMore) Object.assign(draft, byHand);
  // In an area, tests meant for the one who set it off would choose who is reached.
  const isUntestable = draft.area && start.if.length > 0;
  if (isUntestable || (draft.manual && draft.when && draft.when !== "other")) {
    if (draft.when && (draft.grants || draft.do.some((step) => "reduce" in step))) return undefined;
    const tests = draft.if.slice(start.if.length);
    return { rules: { ...draft, ...(draft.when && { when: "other" }), if: tests, ...byHand } };
  }
  return { rules: draft };
}

/** The range of a reaction whose trigger gives none. */
const inSight = 24;

/** What the trigger and the requirement settle, before the effect is read. */
function startOf(trigger: string, requirement: string, reading: Reading): Draft {
  const isReaction = reading.item.actionType === "reaction";
  const needs = requirement ? readRequirement(requirement, reading) : {};
  const plain: Rules | undefined = trigger || isReaction ? undefined : {};
  const moment = (isReaction && readTrigger(trigger, reading)) || (readRequirement(trigger, reading) ?? plain);
  const isJudged = needs && moment;
  const [, far] = phrase`within ${feet}`.exec(trigger) ?? [];
  const isAimed = (trigger !== "" && moment?.when !== "goes-down") || needs?.if !== undefined;
  const isNear = !trigger || /reach|adjacent|melee|grabbed/.test(trigger);
  const range = far ? squares(Number(far)) : isNear ? reachOf(reading.conversion.strikes) : inSight;
  const rules: Rules = isJudged ? { ...moment, ...needs } : { ...needs, ...byHand };
  return {
    ...(isAimed && { range }),
    ...(isReaction && { when: "other" }),
    ...rules,
    if: [...((isJudged && moment.if) || []), ...(needs?.if ?? [])],
    do: [],
    isAimed,
  };
}

const traditions = ["arcane", "divine", "occult", "primal"];
const energies = ["acid", "cold", "electricity", "fire", "sonic", "force", "vitality", "void", "poison", "mental"];

/** The parts of all its profiles, such as "2d6 fire". */
function damageIn({ do: steps }: Rules): string[] {
  return everyStep(steps).flatMap((step) => ("damage" in step && step.damage?.split(" | ")[0]?.split(" + ")) || []);
}

/** Immunity to a tag stops all of an ability, so a type of damage is no tag of one that also deals others. */
function tagsOf({ traits, conversion: { terms } }: Reading, rules: Rules): string[] {
  const steps = everyStep(rules.do);
  const isMixed = (trait: string): boolean =>
    energies.includes(trait) &&
    (steps.some((step) => "strike" in step) || damageIn(rules).some((part) => !part.endsWith(terms.type(trait))));
  const magical = traits.some((trait) => traditions.includes(trait)) ? ["magical"] : [];
  const tags = [...traits.filter((trait) => !isMixed(trait)), ...magical].map((trait) => terms.tag(trait));
  return [...new Set(tags)].slice(0, limits.tags);
}

/** Without the fields that say nothing. */
function tidied({ isAimed: _, id, name, ...rest }: AbilityDraft & Pick<Draft, "isAimed">): AbilityDraft {
  const said = Object.entries(rest).filter(([, value]) =>
    Array.isArray(value) ? value.length > 0 : value || value === 0,
  );
  return { id, name, ...Object.fromEntries(said) };
}
