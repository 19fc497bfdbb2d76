import type { Ruleset } from "../engine/ruleset.ts";
import type { Resource } from "../protocol/abilities.ts";
import type { AbilityStep, ConditionRule } from "../protocol/steps.ts";
import { isRefusal } from "../refusal.ts";
import { addsDamage, conditionsWrittenIn, type Gear, namedIn, withKept } from "./abilities.ts";
import type { Rules } from "./creature.ts";
import type { Values } from "./fields.ts";
import { withIds } from "./ids.ts";

/** Something to start an ability from, in the form that a library keeps. */
export interface Pattern {
  title: string;
  ability: Values;
  /** The ability that gives the condition which this one needs. */
  giver?: Values;
  /** The id of the weapon that is to spend the ammunition which this one restores. */
  spender?: string;
}

const slots: Resource = { id: "spell-slots", name: "Spell slots", max: 3, refills: "long" };
const ammunition: Resource = { id: "ammunition", name: "Ammunition", max: 6, refills: "never" };
const spell = { actions: 2, spends: { [slots.id]: 1 }, resources: [slots] };

const blessed: ConditionRule = { id: "blessed", label: "Blessed", grants: [{ to: "attack", by: 1, kind: "status" }] };
const shieldRaised: ConditionRule = {
  id: "shield-raised",
  label: "Shield raised",
  grants: [{ to: "defence", by: 2, kind: "circumstance" }],
};

const raiseShield = { name: "Raise shield", range: 0, do: [{ give: shieldRaised, rounds: 1 }] };
/** In squares. A weapon that reaches no further is not one to load. */
const longestReach = 2;

/** For a table that has no such conditions of its own. */
const standIns = {
  frightened: { label: "Frightened", grants: [{ to: "attack", by: "-value", kind: "status" }], fades: true },
  prone: { label: "Prone", stopsMoving: true, escape: { actions: 1 } },
  grabbed: { label: "Grabbed", stopsMoving: true, holds: true, escape: { actions: 1 } },
} satisfies Record<string, Omit<ConditionRule, "id">>;

/** A game that gives no examples has its typical weapon's damage for all of them. */
export function typicalEffects({ typical }: Ruleset): NonNullable<Ruleset["typical"]["effects"]> {
  const { profile } = typical.weapon;
  return typical.effects ?? { dc: 15, blast: profile, dart: profile, venom: profile, extra: profile };
}

/** How far each of the weapons reaches, as far as they are filled in. */
function rangesOf({ ruleset, settings }: Rules, weapons: readonly Values[]): { id: string; range: number }[] {
  return withIds(weapons).map((given) => {
    const weapon = ruleset.weaponSchema.safeParse(given).data;
    const profile = weapon && ruleset.parseProfile(weapon.profile, settings);
    const isWhole = weapon && profile && !isRefusal(profile);
    return { id: String(given.id), range: isWhole ? ruleset.rangeOf(weapon, profile, settings) : 1 };
  });
}

/** Fitted to a table's game and conditions, and to a creature's weapons. */
export function patternsFor(rules: Rules, weapons: readonly Values[]): Pattern[] {
  const { dc, blast, dart, venom, extra } = typicalEffects(rules.ruleset);
  const has = (id: string): boolean => rules.settings.conditions.some((rule) => rule.id === id);
  const give = (id: keyof typeof standIns, value?: number): AbilityStep[] => [
    { give: has(id) ? id : { id, ...standIns[id] }, ...(value && { value }) },
  ];
  const names = rules.ruleset.saves?.names ?? [];
  const [fortitude = "", reflex, will] = ["fortitude", "reflex", "will"].map((save) =>
    names.includes(save) ? save : (names[0] ?? save),
  );
  const ranges = rangesOf(rules, weapons);
  const [first = { id: "", range: 1 }] = ranges;
  const [longest = first] = ranges.toSorted((a, b) => b.range - a.range);
  const { id: strike, range } = first;
  const poisoned: ConditionRule = {
    id: "envenomed",
    label: "Envenomed",
    shakeOff: { save: fortitude },
    stages: [{ do: [{ damage: venom }] }, { do: [{ damage: venom }], grants: [{ to: "attack", by: -1 }] }],
  };
  const flanked = rules.ruleset.flanked?.(rules.settings)?.id;
  const exposed = flanked && has(flanked) ? { targetHas: flanked } : { alliesBeside: 1 };
  const [spent] = namedIn(
    weapons.map(({ spends }) => ({ spends })),
    "resources",
  );
  const abilities: Record<string, Values> = {
    "A blast with a save": {
      name: "Fireball",
      ...spell,
      range: 20,
      area: "burst 4",
      do: [{ save: reflex, dc, damage: blast }],
    },
    "A spell with a save": {
      name: "Fear",
      ...spell,
      range: 6,
      tags: ["fear"],
      do: [{ save: will, dc, onSuccess: give("frightened", 1), onFailure: give("frightened", 2) }],
    },
    "Darts that never miss": { name: "Missiles", ...spell, range: 20, targets: 3, do: [{ damage: dart }] },
    "Treacherous ground": {
      name: "Grease",
      ...spell,
      range: 6,
      area: "burst 1",
      lingers: 10,
      difficult: true,
      do: [{ save: reflex, dc, onFailure: give("prone") }],
    },
    "A buff": { name: "Bless", ...spell, area: "around 3", who: "allies", do: [{ give: blessed, rounds: 10 }] },
    Healing: { name: "Heal", ...spell, range: 6, do: [{ heal: "1d8+8", magical: true }] },
    "Healing that burns the undead": {
      name: "Holy light",
      ...spell,
      range: 6,
      do: [
        { heal: "1d8+8", magical: true, if: [{ not: { targetIs: "undead" } }] },
        { save: fortitude, dc, damage: blast, if: [{ targetIs: "undead" }] },
      ],
    },
    "A heavy blow": { name: "Heavy blow", actions: 2, range, do: [{ strike, extra: dart, counts: 2 }] },
    "A charge": { name: "Charge", actions: 2, move: 10, range, do: [{ strike }] },
    "A sneak attack": { name: "Sneak attack", grants: [{ to: "damage", extra, if: [exposed] }] },
    "A reactive strike": { name: "Reactive strike", when: "enemy-moves", do: [{ strike }] },
    Overwatch: { name: "Overwatch", when: "enemy-moves", range: longest.range, do: [{ strike: longest.id }] },
    "A raised shield": raiseShield,
    "A shield block": {
      name: "Shield block",
      when: "damaged",
      if: [{ selfHas: shieldRaised.id }],
      do: [{ reduce: 5 }],
    },
    "A reload": {
      name: "Reload",
      range: 0,
      do: [{ restore: spent ?? ammunition.id }],
      ...(!spent && { resources: [ammunition] }),
    },
    "A breath": {
      name: "Breath",
      actions: 2,
      recharge: "1d4",
      area: "cone 6",
      do: [{ save: reflex, dc, damage: blast }],
    },
    "A venom": { name: "Venom", tags: ["poison"], do: [{ save: fortitude, dc, onFailure: [{ give: poisoned }] }] },
    "A grab": { name: "Grab", who: "enemies", do: [{ save: reflex, dc, onFailure: give("grabbed") }] },
    "A terrifying cry": {
      name: "Moan",
      area: "around 6",
      who: "enemies",
      tags: ["fear"],
      do: [{ save: will, dc, onFailure: give("frightened", 2) }],
    },
    "An aura": { name: "Aura", area: "around 2", who: "allies", grants: [{ to: "save", by: 1, kind: "status" }] },
  };
  const needs: Record<string, Partial<Pattern>> = {
    "A shield block": { giver: raiseShield },
    "A reload": spent ? {} : { spender: longest.id },
  };
  return Object.entries(abilities)
    .map(([title, ability]) => ({ title, ability, ...needs[title] }))
    .filter(({ ability }) => rules.ruleset.addDamage || !addsDamage(ability))
    .filter(({ ability }) => weapons.length > 0 || namedIn(ability, "weapons").length === 0)
    .filter(({ spender }) => spender === undefined || longest.range > longestReach);
}

/** Adds a pattern's ability, and whatever else it would be useless without. */
export function withPattern<Holder extends Gear>(holder: Holder, { ability, giver, spender }: Pattern): Holder {
  const given = conditionsWrittenIn([holder.weapons, holder.abilities]).map(({ id }) => id);
  const isLacking = giver && namedIn(ability, "conditions").some((id) => !given.includes(id));
  const spending = withIds(holder.weapons).findIndex(({ id }) => id === spender);
  const weapons = holder.weapons.map((weapon, index) =>
    index === spending ? { ...weapon, spends: { [ammunition.id]: 1 } } : weapon,
  );
  const armed = { ...holder, weapons };
  return withKept(isLacking ? withKept(armed, "abilities", giver) : armed, "abilities", ability);
}
