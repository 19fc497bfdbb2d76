import type { Creature, Rules } from "@affray/shared/forms/creature";
import type { KeptCreature } from "@affray/shared/forms/library";
import { withNeeds } from "@affray/shared/forms/needs";
import { limits } from "@affray/shared/limits";
import type { Tactics } from "@affray/shared/protocol/autoplay";
import { concerning, isRefusal, type Refusal, refuse } from "@affray/shared/refusal";
import type { FromPathfinder } from "@affray/shared/rulesets/d20/pathfinder";
import { capitalised } from "@affray/shared/wording";
import { featuresOfActions } from "./actions/actions.ts";
import { Conversion, squares } from "./conversion.ts";
import { type Defences, defencesOf } from "./defences.ts";
import { type Automation, automationOf, type Feature } from "./feature.ts";
import type { FoundryCreature } from "./format/creature-file.ts";
import { cut } from "./format/fields.ts";
import { pictureOf } from "./looks.ts";
import { outfit } from "./outfit.ts";
import { featuresOfSpells } from "./spells/spells.ts";
import { statBlockLines } from "./stat-block.ts";
import { asideOn, readStrike, weaponOf } from "./strikes.ts";

export interface Converted {
  creature: KeptCreature;
  /** Of each action and spell. */
  automation: Automation[];
  /** What the GM should know of this creature. */
  cautions: string[];
}

/** A land speed, in feet, that is only for getting airborne or back to the water. */
const waddle = 15;

export function conversionOf(
  creature: FoundryCreature,
  game: FromPathfinder,
  settings: Rules["settings"],
): Conversion | Refusal {
  if (creature.strikes.length > limits.weapons) {
    return refuse("too-large", `A creature may have at most ${limits.weapons} Strikes.`);
  }
  const { immunities, weaknesses, resistances } = creature.attributes;
  if (immunities.length + weaknesses.length + resistances.length > limits.defences) {
    return refuse("too-large", `A creature may have at most ${limits.defences} defences.`);
  }
  const conversion = new Conversion(creature, game, settings);
  for (const item of creature.strikes) {
    const strike = readStrike(conversion, item);
    if (isRefusal(strike)) return concerning(item.name, strike);
    conversion.strikes.push(strike);
  }
  return conversion;
}

/** House ruling: the board has neither height nor water, so one that hardly walks always flies or swims. */
function flightOf(conversion: Conversion): Feature[] {
  const { value, otherSpeeds } = conversion.creature.attributes.speed;
  const [fastest] = otherSpeeds
    .filter(({ type }) => type === "fly" || type === "swim")
    .sort((a, b) => b.value - a.value);
  const by = squares(fastest?.value ?? 0) - conversion.speed;
  if (!fastest || by <= 0 || (value ?? 0) > waddle) return [];
  const name = `${capitalised(fastest.type)} ${fastest.value} feet`;
  return [{ abilities: [{ id: conversion.idFor(name), name, grants: [{ to: "speed", by }] }] }];
}

function darkvisionOf({ perception }: FoundryCreature): number | undefined {
  const ranges = perception.senses
    .filter(({ type }) => type.endsWith("darkvision"))
    .map(({ range }) => Math.min(limits.boardSide, squares(range ?? Infinity)));
  return ranges.length > 0 ? Math.max(...ranges) : undefined;
}

/** A better shot than it is a fighter keeps its distance. */
function tacticsOf({ strikes }: Conversion): Tactics | undefined {
  const best = (isMelee: boolean): number =>
    Math.max(...strikes.filter((strike) => strike.isMelee === isMelee).map(({ item }) => item.bonus));
  return best(false) > best(true) ? "distance" : undefined;
}

function sheetOf(conversion: Conversion, game: FromPathfinder, { unruled: _, ...defences }: Defences) {
  const { attributes, abilities, perception, saves, traits } = conversion.creature;
  const hasVoidHealing = /\b(?:void|negative) healing\b/i.test(attributes.hp.details);
  const seesAllAround = /\ball[- ]around vision\b/i.test(`${attributes.ac.details} ${perception.details}`);
  return game.sheetOf({
    hp: attributes.hp.max,
    constitution: abilities.con?.mod ?? 0,
    shared: {
      ac: attributes.ac.value,
      speed: conversion.speed,
      initiative: perception.mod,
      medicine: conversion.skill("medicine") ?? 0,
      saves: { fortitude: saves.fortitude.value, reflex: saves.reflex.value, will: saves.will.value },
      traits: [
        ...traits.value,
        ...(hasVoidHealing ? ["void-healing"] : []),
        ...(seesAllAround ? ["all-around-vision"] : []),
      ],
      ...defences,
    },
  });
}

export function convert(
  given: FoundryCreature,
  game: FromPathfinder,
  settings: Rules["settings"],
): Converted | Refusal {
  const conversion = conversionOf(given, game, settings);
  if (isRefusal(conversion)) return conversion;
  const defences = defencesOf(conversion);
  const listed = [...featuresOfActions(conversion), ...featuresOfSpells(conversion)];
  const armed = conversion.strikes.map((strike) => weaponOf(conversion, strike));
  const added = [...armed.flatMap(([, ...reloading]) => reloading), ...flightOf(conversion)];
  const [darkvision, tactics, picture] = [darkvisionOf(given), tacticsOf(conversion), pictureOf(given)];
  const bare: Creature = {
    name: given.name,
    side: "Foes",
    size: conversion.size,
    ...(darkvision && { darkvision }),
    ...(tactics && { tactics }),
    sheet: sheetOf(conversion, game, defences),
    weapons: armed.map(([weapon]) => weapon),
    items: [],
    abilities: [],
    resources: [],
  };
  const unruled = defences.unruled.length > 0 ? [`Left to the GM: ${defences.unruled.join("; ")}.`] : [];
  const notes = [
    ...unruled,
    ...statBlockLines(given),
    ...conversion.strikes.flatMap((strike) => asideOn(conversion, strike)),
    given.details.publicNotes,
  ]
    .join("\n")
    .trim();
  const { creature, features } = outfit(bare, [...listed, ...added], conversion.terms.rules, game.mostActions);
  return {
    creature: withNeeds(
      { ...creature, ...(picture && { picture }), notes: cut(notes, limits.noteLength) },
      conversion.terms.offered,
    ),
    automation: features.slice(0, listed.length).map(automationOf),
    cautions: [
      ...unruled,
      ...(notes.length > limits.noteLength ? ["Its notes were cut short."] : []),
      ...(given.details.privateNotes ? ["Its private notes were left out, since its player could read them."] : []),
    ],
  };
}
