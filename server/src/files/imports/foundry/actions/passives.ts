// What a creature has without acting: auras, death blasts, bonuses, and what rides on its Strikes.
import type { AbilityTest } from "@affray/shared/protocol/steps";
import { squares } from "../conversion.ts";
import { damage, grantsOf, modifier } from "../prose/outcomes.ts";
import { creature, isFlavour, its, meaningOf, Phrases, phrase, type Row } from "../prose/phrases.ts";
import { readAffliction } from "./afflictions.ts";
import { readEffect } from "./effect.ts";
import {
  afflicted,
  byHand,
  type Draft,
  havingAny,
  living,
  type Made,
  type Reading,
  strikesListing,
  strikesNamed,
} from "./reading.ts";
import { extraDamage } from "./routines.ts";
import { extraGrants, readRuleElements } from "./rule-elements.ts";
import { falls } from "./triggers.ts";

/** Passives that are told in one sentence. */
function standingRules(reading: Reading): Row<Made>[] {
  const { conversion, idOf } = reading;
  const { settings } = conversion.terms.rules;
  const actionsPerTurn = "actionsPerTurn" in settings ? Number(settings.actionsPerTurn) : Infinity;
  const critical = "(?:whenever|when) (?:you|it|they) (?:scores? a critical hit|critically hits?) with a Strike";
  const recharges = `(?:you|it|they) recharges? (?:${its} )?([a-z' -]+?)`;
  const extra = (amount: string, type: string, tests: AbilityTest[]): Made | undefined => {
    const grants = extraGrants(conversion.strikes, amount, type, tests, reading);
    return grants.length > 0 && tests.length > 0 ? { rules: { grants } } : undefined;
  };
  const deals = `(?:you|your Strikes) deals? (?=.{0,12}(?:extra|additional))${extraDamage} (?:to|against)`;
  return [
    [
      phrase`${recharges} ${critical}|${critical}, ${recharges}$`,
      (before, after) => {
        const recharge = idOf(before || after);
        if (!recharge) return undefined;
        return { riders: conversion.strikes.map(({ id }) => ({ weapon: id, onCritical: [{ recharge, on: "self" }] })) };
      },
    ],
    [
      phrase`${deals} ${afflicted}`,
      (amount, type, before, after) => extra(amount, type, havingAny(before || after, conversion)),
    ],
    [
      phrase`${deals} (?:any |a )?${creature} (?:that's |that is |that are )?within (?:the )?reach of at least (one|two) of (?:your|${its}) allies`,
      (amount, type, many) => extra(amount, type, [{ alliesBeside: many === "one" ? 1 : 2 }]),
    ],
    [
      phrase`you (?:is|are) permanently slowed (\d)(?: and can't use reactions)?`,
      // At a table with one action a turn, it would never act.
      (value) =>
        Number(value) < actionsPerTurn ? { rules: { grants: [{ to: "actions", by: -Number(value) }] } } : undefined,
    ],
  ];
}

function readDeathBlast([first = "", ...more]: string[], reading: Reading): Made | undefined {
  const words = new Phrases(first);
  if (!words.take(phrase`when (?:${falls}|killed|slain|destroyed),`)) return undefined;
  const rules = readEffect([words.rest, ...more], { when: "goes-down", free: true, do: [], if: [] }, reading);
  return rules?.area ? { rules } : undefined;
}

function pastFlavour(sentences: string[]): string[] {
  return sentences.slice(sentences.findIndex((sentence) => !isFlavour(sentence)));
}

const inAura = "(?:in|within) (?:the|this|your) (?:aura|area|emanation)";

function readAura(sentences: string[], reading: Reading): Made | undefined {
  const words = new Phrases(sentences.join(". "));
  const [far] = words.take(/(\d{1,3}) (?:feet|ft)[.,]?/) ?? [];
  if (!far) return undefined;
  const range = squares(Number(far));
  const [first = "", ...more] = pastFlavour(words.rest.split(". "));

  const lent = meaningOf<Made>(first, [
    [
      phrase`(you and (?:${its} |all )?)?(?:all |your )?(allies|enemies) ${inAura} (?:gains?|takes?) ${modifier}`,
      (withOwner, side, by, isFeet, kind, list) => {
        const who = side.toLowerCase() === "allies" ? "allies" : "enemies";
        const partial = more.length > 0 || (who === "allies" && !withOwner);
        return { rules: { area: `around ${range}`, who, grants: grantsOf(by, isFeet, kind, list), partial } };
      },
    ],
  ]);
  if (lent) return lent;

  const lead = new Phrases(first);
  const [kind, noun = "", moment] =
    lead.take(
      phrase`(?:when(?:ever)? )?(?:(?:an?|any|each) )?(living )?(${creature}) (?:that |who )?(?:enter(?:s|ing)?(?: the (?:aura|area|emanation))? or )?(start(?:s|ing)?|begin(?:s|ning)?|end(?:s|ing)?) ${its} turns? (?:${inAura}|there)(?:, (?:it|they))?`,
    ) ?? [];
  // An aura that gives only its damage and save works as a turn starts in it.
  const isBare = !noun && new Phrases(first).take(phrase`${damage}`);
  if (!noun && !isBare) return undefined;
  const start: Draft = {
    when: moment?.startsWith("end") ? "turn-ends" : "turn-starts",
    free: true,
    range,
    ...(/enem|foe/i.test(noun) && { who: "enemies" }),
    do: [],
    if: kind ? [living] : [],
    isAimed: true,
    // Nothing is set off by entering it.
    partial: /\benter/.test(first),
  };
  const rules = readEffect([`the target ${isBare ? "takes " : ""}${lead.rest}`, ...more], start, reading);
  return rules && !rules.area && !rules.manual ? { rules } : undefined;
}

function readRider(sentences: string[], reading: Reading): Made | undefined {
  const [first = "", ...more] = pastFlavour(sentences);
  const words = new Phrases(first);
  const [kind, ...names] =
    words.take(
      phrase`(?:an?|any) (living )?creature (?:hit|damaged) by your ([a-z ]+?)(?: Strikes?| attacks?)?(?= must| takes| is)|(?:when(?:ever)?|if) you (?:hits?|damages?) an? creature with (?:an?|${its}) ([a-z ]+?)(?: Strike)?, (?:it|the creature|that creature|the target)|(?:on a hit, )?the (?:target|creature)(?= must)`,
    ) ?? [];
  const name = names.join("");
  const strikes = name ? strikesNamed(name, reading.conversion) : strikesListing(reading);
  const start: Draft = { do: [], if: kind ? [living] : [], isAimed: true };
  const hit = kind === undefined ? undefined : readEffect([`the target ${words.rest}`, ...more], start, reading);
  if (!hit || hit.area || hit.manual || hit.recharge || strikes.length === 0) return undefined;
  const tags = reading.traits.map((trait) => reading.conversion.terms.tag(trait));
  const onHit = hit.do.map((step) => ({
    ...step,
    ...("save" in step && { tags }),
    ...(hit.if.length > 0 && { if: hit.if }),
  }));
  return { rules: { partial: hit.partial }, riders: strikes.map(({ id }) => ({ weapon: id, onHit })) };
}

function readVenom(reading: Reading): Made | undefined {
  const affliction = readAffliction(reading);
  if (!affliction) return undefined;
  const riders = strikesListing(reading).map(({ id }) => ({ weapon: id, onHit: [affliction.step] }));
  const partial = !affliction.whole;
  // With no Strike to carry it, whoever plays the creature says who is exposed.
  if (riders.length === 0) return { rules: { actions: 0, do: [affliction.step], ...byHand } };
  return { rules: { partial }, riders };
}

export function readPassive(sentences: string[], reading: Reading): Made | undefined {
  const [first = "", ...more] = sentences;
  const standing = meaningOf(first, standingRules(reading));
  if (standing) return { ...standing, rules: { ...standing.rules, partial: more.length > 0 } };
  const told = [readDeathBlast, readAura, readRider].reduce<Made | undefined>(
    (made, read) => made ?? read(sentences, reading),
    readVenom(reading),
  );
  if (told) return told;
  const { grants, whole } = readRuleElements(reading);
  return grants.length > 0 ? { rules: { grants, partial: !whole || reading.paragraphs.length > 0 } } : undefined;
}
