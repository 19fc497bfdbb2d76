// The lines above an action's effect: what sets it off, what it requires, and how often it can be used.
import type { Resource } from "@affray/shared/protocol/abilities";
import type { AbilityTest } from "@affray/shared/protocol/steps";
import { squares } from "../conversion.ts";
import { damageType } from "../prose/outcomes.ts";
import { creature, feet, its, meaningOf, phrase, type Row } from "../prose/phrases.ts";
import {
  afflicted,
  anyOf,
  havingAny,
  noLargerThan,
  type Reading,
  type Rules,
  reachOf,
  size,
  strikesNamed,
} from "./reading.ts";

const seen = `(?: (?:by|from|made by) an? (?:attacker|${creature})| and can see the attacker)?`;
const inReach = `(?:with)?in (?:your |${its} )?(?:melee )?reach`;
const near = String.raw`(adjacent to (?:you|it|them)|within \d{1,3} feet(?: of (?:you|it|them))?|${inReach}(?: of your [a-z]+)?)`;
export const falls = "(?:you|it|they) (?:dies?|(?:is|are) (?:killed|slain|destroyed|reduced to 0 (?:Hit Points|HP)))";
export const physical = ["bludgeoning", "piercing", "slashing"];

/** An attack from beyond this is taken to be a shot. */
const reachOfMost = 2;
/** The rules cannot tell a melee attack from a shot, so it is taken to be one from the next square. */
const fromBeside = (isMelee: string, ...tests: AbilityTest[]): Rules =>
  isMelee ? { if: [...tests, { within: 1 }], partial: true } : { if: tests };

/** A trigger that is none of these is left to whoever plays the creature. */
export function readTrigger(words: string, { conversion }: Reading): Rules | undefined {
  const { terms } = conversion;
  const rangeOf = (place: string): number => {
    const [, far] = phrase`${feet}`.exec(place) ?? [];
    const [, name] = /reach of your (.+)/.exec(place) ?? [];
    if (far) return squares(Number(far));
    return place.includes("reach") ? reachOf(name ? strikesNamed(name, conversion) : conversion.strikes) : 1;
  };
  return meaningOf<Rules>(words, [
    [
      phrase`(?:you (?:is|are) (?:targeted|the target) (?:by|with|of)|an? ${creature} targets you with) an? (?:melee or ranged |(melee) |((?:physical )?ranged) )?(?:attack|Strike)${seen}`,
      (isMelee, isShot) => ({
        when: "attacked",
        ...(isShot ? { if: [{ not: { within: reachOfMost } }], partial: true } : fromBeside(isMelee)),
      }),
    ],
    [
      phrase`(?:you (?:is|are) (critically )?(?:hit|damaged) (?:by|with)|an? (adjacent )?${creature} (critically )?(?:hits|damages) you with) an? (melee )?(?:attack|Strike)`,
      (critically, beside, also, isMelee) => ({
        when: "damaged",
        ...fromBeside(isMelee || beside, ...(critically || also ? [{ tag: "critical" }] : [])),
        // Damage with no attack roll sets it off as well.
        partial: true,
      }),
    ],
    [
      phrase`you (?:(?:is|are) about to take|would take|takes?) ((?:(?:${damageType}|physical),? (?:or )?)*)damage`,
      (list) => {
        const types = (list.toLowerCase().match(/[a-z]{3,}/g) ?? []).flatMap((type) =>
          type === "physical" ? physical : type,
        );
        return { when: "damaged", if: anyOf(types.map((type) => ({ tag: terms.type(type) }))) };
      },
    ],
    [
      phrase`an? ${creature}(?: ${near})? (start|begin|end)s ${its} turn(?: ${near})?`,
      (before, moment, after) =>
        before || after
          ? {
              when: moment === "end" ? "turn-ends" : "turn-starts",
              range: rangeOf(before || after),
              who: "enemies",
            }
          : undefined,
    ],
    [phrase`${falls}`, () => ({ when: "goes-down" })],
    [
      phrase`an? ${creature} ${near} (?:uses a move action|leaves a square)(?: or leaves a square)?(?: during (?:a|its) move(?: action)?(?: it's using)?)?`,
      (place) => ({ when: "enemy-moves", range: rangeOf(place) }),
    ],
  ]);
}

/** Also a trigger that is the creature's own hit, since that is then the last thing that it did. */
export function readRequirement(words: string, { conversion }: Reading): Rules | undefined {
  const latest = "(?:last|previous|most recent)";
  const held = "grabbed(?: or restrained)?";
  const holding = (largest: string): Rules => ({ if: [{ gaveTarget: "grabbed" }, ...noLargerThan(largest)] });
  const rows: Row<Rules>[] = [
    [
      phrase`your ${latest} action was a (?:successful|success with an?) (?:([a-z ]+) )?Strike|you (?:hits?|damage[sd]?) (?:an? (?:${size} or smaller )?${creature} )?with (?:an?|${its}) ([a-z ]+?)(?: Strike)?(?: (?:on|with) ${its} ${latest} action(?: this turn)?)?$`,
      (last, largest, used) => {
        const name = (last || used).replace(/^Strike$/, "");
        const strikes = name ? strikesNamed(name, conversion) : conversion.strikes;
        const range = Math.max(1, ...strikes.map((each) => each.range));
        const tests = [...anyOf(strikes.map(({ id }) => ({ justHit: id }))), ...noLargerThan(largest)];
        return strikes.length > 0 ? { if: tests, range } : undefined;
      },
    ],
    [
      phrase`${afflicted} is ${inReach}`,
      (before, after) => {
        const tests = havingAny(before || after, conversion);
        return tests.length > 0 ? { if: tests, partial: true } : undefined;
      },
    ],
    [
      phrase`you (?:has|(?:must )?have) an? (?:${size} or smaller )?${creature} ${held}(?: (?:in|with) ${its} [a-z]+)?`,
      holding,
    ],
    [phrase`an? (?:${size} or smaller )?${creature} is ${held} (?:by you|(?:in|by) your [a-z]+)`, holding],
  ];
  return meaningOf(words, rows);
}

const refills: [RegExp, Resource["refills"]][] = [
  [/^(?:turn|round)$/i, "turn"],
  [/^(?:PT\d+M|(?:\d+ )?minutes?)$/i, "fight"],
  [/^(?:PT1H|hour)$/i, "short"],
  [/^(?:PT\d+H|day)$/i, "long"],
  [/^(?:P\d+[WMY]|week|month|year)$/i, "never"],
];

/** From the item's field, or else from its words. A longer wait than a day is the GM's to count. */
export function usesOf(words: string, { item }: Reading): Pick<Resource, "max" | "refills"> | undefined {
  const [, often = "", period] = /^(once|twice|three times) (?:per|every) (.+)$/i.exec(words) ?? [];
  const max = item.frequency?.max ?? ["once", "twice", "three times"].indexOf(often.toLowerCase()) + 1;
  const per = item.frequency?.per ?? period ?? "";
  const [, refill] = refills.find(([pattern]) => pattern.test(per)) ?? [];
  return max > 0 && refill ? { max, refills: refill } : undefined;
}
