// The abilities that the rulebook defines once. A creature's file gives only their numbers.
import type { AbilityStep, ConditionRule, SaveStep } from "@affray/shared/protocol/steps";
import { z } from "zod";
import { type Strike, squares } from "../conversion.ts";
import type { Save } from "../prose/degrees.ts";
import { damage, damageType, immunityTo, profileOf } from "../prose/outcomes.ts";
import { feet, Phrases, phrase } from "../prose/phrases.ts";
import { saveOf, savingThrow } from "./areas.ts";
import { manoeuvreOf } from "./manoeuvres.ts";
import {
  anyOf,
  byHand,
  type Made,
  noLargerThan,
  type Reading,
  reachOf,
  several,
  size,
  strikesListing,
  strikesNamed,
} from "./reading.ts";
import { bestStrike } from "./routines.ts";
import { physical } from "./triggers.ts";

/** The numbers in an entry's name and in its own line: "Large, 2d8+4 bludgeoning, DC 22 basic Reflex". */
class Numbers extends Phrases {
  readonly reading: Reading;

  constructor(words: string, reading: Reading) {
    super(words);
    this.reading = reading;
  }

  save(): Save | undefined {
    const groups = this.cut(phrase`${savingThrow}`);
    return groups && saveOf(groups, this.reading);
  }

  damage(): string | undefined {
    return profileOf(this.cut(phrase`${damage}`)?.[0] ?? "", this.reading);
  }

  squares(): number | undefined {
    const [far] = this.cut(phrase`${feet}`) ?? [];
    return far ? squares(Number(far)) : undefined;
  }

  largest() {
    return noLargerThan(this.cut(phrase`${size}(?: or smaller)?`)?.[0] ?? "");
  }

  /** The Strikes that the first words left over name. */
  strikes(): Strike[] {
    const [name = ""] = /[a-z][a-z' -]*?(?= only|\s*(?:[^a-z' -]|$))/i.exec(this.rest) ?? [];
    const strikes = name ? strikesNamed(name, this.reading.conversion) : [];
    if (strikes.length > 0) this.cut(phrase`${name}(?: only)?`);
    return strikes;
  }
}

type Entry = (numbers: Numbers, reading: Reading) => Made | undefined;

const minute = 10;
const holding = { gaveTarget: "grabbed" };

/** An Athletics check after a hit, on a creature at most one size larger. */
function afterHit(name: string, manoeuvre: string): Entry {
  return (numbers, reading) => {
    const strikes = strikesListing(reading, name);
    const step = manoeuvreOf(manoeuvre, reading.conversion, numbers.squares());
    if (strikes.length === 0 || !step) return undefined;
    const sizes = ["tiny", "sm", "med", "lg", "huge"];
    const largest = ["small", "medium", "large", "huge"][sizes.indexOf(reading.conversion.creature.traits.size)];
    return {
      rules: {
        range: Math.max(1, ...strikes.map(({ range }) => range)),
        if: [...anyOf(strikes.map(({ id }) => ({ justHit: id }))), ...noLargerThan(largest ?? "")],
        do: [step],
        // Here a hold restrains nobody, and costs nothing to keep.
        partial: manoeuvre === "grapple",
      },
    };
  };
}

const constrict =
  (partial: boolean): Entry =>
  (numbers, { conversion }) => {
    const [profile, save] = [numbers.damage(), numbers.save()];
    if (!profile || !save) return undefined;
    const step = { save: save.save, dc: save.dc, damage: profile };
    return { rules: { range: reachOf(conversion.strikes), ...several, if: [holding], do: [step], partial } };
  };

/** Only a move sets it off here. */
const reactiveStrike: Entry = (numbers, { conversion }) => {
  const named = numbers.strikes();
  const strikes = named.length > 0 ? named : conversion.strikes;
  const steps = bestStrike(strikes);
  if (steps.length === 0) return undefined;
  return { rules: { when: "enemy-moves", range: reachOf(strikes), do: steps, partial: true } };
};

/** It is rolled as an enemy's turn starts within it. */
function aura(stepsOf: (save: SaveStep, immune: AbilityStep) => AbilityStep[], partial = false): Entry {
  return (numbers, { name }) => {
    const [range, save] = [numbers.squares(), numbers.save()];
    if (!range || !save) return undefined;
    const give = immunityTo(name);
    const steps = stepsOf({ save: save.save, dc: save.dc }, { give, rounds: minute });
    const tests = [{ not: { targetHas: give.id } }];
    return { rules: { when: "turn-starts", free: true, range, who: "enemies", if: tests, do: steps, partial } };
  };
}

/** Foundry's own effects never apply here, so a rule that holds in their absence always does. */
const healingSchema = z.object({
  value: z.unknown(),
  deactivatedBy: z.array(z.string()).default([]),
  predicate: z.array(z.strictObject({ not: z.string().startsWith("self:effect:") })).optional(),
});

function healing(isRegeneration: boolean): Entry {
  return (numbers, { item, conversion }) => {
    const rule = healingSchema.safeParse(item.rules.find(({ key }) => key === "FastHealing") ?? { value: 0 }).data;
    const heal = Number(numbers.take(/(\d{1,4})/)?.[0] ?? rule?.value);
    const [listed] = numbers.cut(/\(deactivated by ([^()]*)\)/i) ?? [];
    // One that works only in water, say, must not work everywhere.
    if (!rule || !Number.isInteger(heal) || heal < 1 || /[a-z]/i.test(numbers.rest)) return undefined;
    const stoppers = listed?.toLowerCase().split(/,? (?:or|and) |, /) ?? rule.deactivatedBy;
    const { terms } = conversion;
    const types = stoppers.flatMap((word) =>
      new RegExp(`^${damageType}$`).test(word) ? terms.type(word) : (terms.material(word.replaceAll(" ", "-")) ?? []),
    );
    const stopped = anyOf(types.map((hurtBy) => ({ hurtBy })));
    return {
      rules: {
        when: "turn-starts",
        range: 0,
        free: true,
        if: stopped.map((not) => ({ not })),
        do: [{ heal, on: "self" }],
        // With nothing that the rules could tell stops it, it would never stay down.
        ...(isRegeneration && types.length > 0 && { whileDown: true }),
        partial: isRegeneration && (types.length === 0 || types.length < stoppers.length || /holy/.test(`${types}`)),
      },
    };
  };
}

function inside(label: string, profile: string, dc?: number): AbilityStep[] {
  const give: ConditionRule = {
    id: label.toLowerCase(),
    label,
    implies: ["off-guard", "slowed"],
    stopsMoving: true,
    holds: true,
    eachTurn: [{ damage: profile }],
    escape: { actions: 1, save: "reflex", ...(dc && { dc }) },
  };
  return [{ remove: "grabbed" }, { give }, { damage: profile }];
}

const voidHealing: Entry = () => ({ traits: ["void-healing"] });
const darkvision: Entry = () => ({ isOnSheet: true });

const entries = new Map<string, Entry>(
  Object.entries({
    grab: afterHit("grab", "grapple"),
    improvedgrab: afterHit("improved-grab", "grapple"),
    knockdown: afterHit("knockdown", "trip"),
    improvedknockdown: afterHit("improved-knockdown", "trip"),
    push: afterHit("push", "shove"),
    improvedpush: afterHit("improved-push", "shove"),
    pull: afterHit("pull", "pull"),
    constrict: constrict(false),
    greaterconstrict: constrict(true),
    reactivestrike: reactiveStrike,
    attackofopportunity: reactiveStrike,
    frightfulpresence: aura((save, immune) => [
      {
        ...save,
        onSuccess: [{ give: "frightened" }],
        onFailure: [{ give: "frightened", value: 2 }],
        onCriticalFailure: [{ give: "frightened", value: 4 }],
      },
      immune,
    ]),
    stench: aura(
      (save, immune) => [
        {
          ...save,
          onCriticalSuccess: [immune],
          onSuccess: [immune],
          onFailure: [{ give: "sickened" }],
          onCriticalFailure: [{ give: "sickened" }, { give: "slowed", until: "turn-end" }],
        },
      ],
      true,
    ),
    fasthealing: healing(false),
    regeneration: healing(true),
    negativehealing: voidHealing,
    voidhealing: voidHealing,
    allaroundvision: () => ({ traits: ["all-around-vision"] }),
    darkvision,
    greaterdarkvision: darkvision,

    rend(numbers) {
      const [strike] = numbers.strikes();
      if (!strike) return undefined;
      const tests = [{ justHit: strike.id }, { hitsInARow: 2 }];
      return { rules: { range: reachOf([strike]), if: tests, do: [{ damage: strike.profile }] } };
    },

    /** It runs over those beside the end of its move, since no two creatures share a square. */
    trample(numbers, { conversion }) {
      const [tests, save, stated] = [numbers.largest(), numbers.save(), numbers.damage()];
      const profile = stated ?? numbers.strikes()[0]?.profile;
      if (!save || !profile) return undefined;
      const step = { save: save.save, dc: save.dc, damage: profile };
      return { rules: { move: conversion.speed * 2, ...several, if: tests, do: [step], partial: true } };
    },

    engulf(numbers, { conversion }) {
      const [save, profile] = [numbers.save(), numbers.damage()];
      const dc = Number(numbers.cut(/Escape DC (\d+)/)?.[0]) + conversion.adjustment;
      if (!save || !profile) return undefined;
      const step = { save: save.save, dc: save.dc, onFailure: inside("Engulfed", profile, dc) };
      const tests = [{ not: { targetHas: "engulfed" } }];
      return { rules: { move: conversion.speed * 2, ...several, if: tests, do: [step], ...byHand } };
    },

    swallowwhole(numbers, reading) {
      const [tests, profile] = [numbers.largest(), numbers.damage()];
      const check = manoeuvreOf("swallow", reading.conversion);
      if (!profile || !check) return undefined;
      const step = { ...check, onSuccess: inside("Swallowed", profile) };
      const range = reachOf(reading.conversion.strikes);
      return { rules: { range, if: [holding, ...tests], do: [step], ...byHand } };
    },

    /** It goes 10 feet further than it swims. */
    aquaticambush(_, { conversion }) {
      const [swim, steps] = [conversion.speedBy("swim"), bestStrike(conversion.strikes)];
      if (!swim || steps.length === 0) return undefined;
      return { rules: { move: swim + 2, range: reachOf(conversion.strikes), do: steps, ...byHand } };
    },

    throwrock(_, { conversion }) {
      const rock = strikesNamed("rock", conversion).find(({ isMelee }) => !isMelee);
      return rock && { rules: { range: rock.range, do: [{ strike: rock.id }] } };
    },

    buck(numbers) {
      const { save, dc } = numbers.save() ?? {};
      return save && dc ? { rules: { do: [{ save, dc, onFailure: [{ give: "prone" }] }], ...byHand } } : undefined;
    },

    ferocity(_, { conversion }) {
      const id = conversion.idFor("ferocity uses");
      return {
        rules: { when: "goes-down", answer: "always", spends: { [id]: 1 }, do: [{ heal: 1, on: "self" }] },
        resources: [{ id, name: "Ferocity", max: 3, refills: "fight" }],
      };
    },

    /** The shield itself takes no damage. */
    shieldblock(_, { conversion }) {
      const { hardness, acBonus } = conversion.creature.others.find((each) => each.hardness && each.acBonus) ?? {};
      if (!hardness) return undefined;
      const raised: ConditionRule = {
        id: "shield-raised",
        label: "Shield raised",
        grants: [{ to: "defence", by: acBonus, kind: "circumstance" }],
      };
      const isPhysical = anyOf(physical.map((type) => ({ tag: conversion.terms.type(type) })));
      const name = "Raise a Shield";
      return {
        rules: {
          when: "damaged",
          if: [{ selfHas: raised.id }, ...isPhysical],
          do: [{ reduce: hardness }],
          partial: true,
        },
        companion: { id: conversion.idFor(name), name, do: [{ give: raised, rounds: 1, on: "self" }] },
      };
    },
  } satisfies Record<string, Entry>),
);

/** By the entry that its text points to or, if it has no sentence of its own, by its name. */
export function readGlossary(reading: Reading): Made | undefined {
  const { name, paragraphs } = reading;
  const [pointer, second] = paragraphs.flatMap(({ tags }) => tags.filter((tag) => tag.kind === "glossary"));
  const own = paragraphs.filter(({ tags }) => !tags.some(({ kind }) => kind === "glossary"));
  const [, title = "", inName = ""] = /^([^\d(]*)(.*)$/s.exec(name) ?? [];
  const entry = entries.get((pointer?.key ?? title).toLowerCase().replace(/[^a-z]/g, ""));
  const line = own.map(({ heading, words }) => `${heading} ${words}`).join(" ");
  if (!entry || (!pointer && /\b(?:you|your|it|they)\b/i.test(line))) return undefined;
  const numbers = new Numbers(`${inName} ${line}`.slice(0, 500), reading);
  const made = entry(numbers, reading);
  return made && (second || /[a-z]/i.test(numbers.rest)) ? { ...made, rules: { ...made.rules, partial: true } } : made;
}
