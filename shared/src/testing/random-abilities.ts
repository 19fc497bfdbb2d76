import { knownConditions } from "../engine/known-conditions.ts";
import { onceFor } from "../once-for.ts";
import { grantTargets } from "../protocol/steps.ts";

// Sheets written at random in the blocks that a GM has. Every reference in one is sound.

const moments = ["enemy-moves", "attacked", "damaged", "ally-damaged", "turn-starts", "turn-ends", "goes-down"];

export const defaultSettingsOf = onceFor((ruleset) => ruleset.settingsSchema.parse({}));

/** The fields of `add` that give a combatant whose weapons include "spare" some abilities and their fuel. */
export function randomPowers(draw) {
  const writer = new Writer(draw);
  const refills = draw.pick(["turn", "fight", "short", "long", "never"]);
  const powers = {
    resources: [{ id: "fuel", name: "Fuel", max: draw.number(1, 4), refills }],
    abilities: [
      ...Array.from({ length: draw.number(1, 4) }, (_, index) => writer.ability(`power-${index}`)),
      writer.reflex("reflex-1"),
      writer.reflex("reflex-2"),
    ],
    spare: {
      spends: writer.maybe(15, { fuel: 1 }),
      onHit: writer.maybe(40, writer.steps({ depth: 1, unarmed: true })),
    },
  };
  return JSON.parse(JSON.stringify(powers));
}

/** The use of one of the actor's abilities, usually aimed as it should be. */
export function randomUse(draw, { abilities = [], at }) {
  const usable = abilities.filter((each) => (!each.when || each.when === "other") && (each.do || !each.grants));
  const { id = "none", area, targets, move } = draw.pick(usable) ?? {};
  const aim = area ? draw.aim() : { targets: Array.from({ length: draw.number(1, targets ?? 1) }, () => draw.id()) };
  const to = move && draw.chance(60) && [at[0] + draw.number(0, 1), at[1] + draw.number(-1, 1)];
  return { type: "use", ability: id, ...(draw.chance(85) && aim), ...(to && { to }) };
}

class Writer {
  constructor(draw) {
    const { ruleset } = draw;
    const settings = defaultSettingsOf(ruleset);
    this.draw = draw;
    this.effects = ruleset.typical.effects;
    this.conditions = knownConditions(ruleset, settings)
      .filter(({ secret }) => !secret)
      .map(({ id }) => id);
    // A game's own conditions go with its pools, so only the table's are given.
    this.givable = settings.conditions.map(({ id }) => id);
  }

  maybe(percent, value) {
    return this.draw.chance(percent) ? value : undefined;
  }

  ability(id) {
    const { draw } = this;
    const base = { id, name: `Power ${id.at(-1)}`, who: draw.pick(["anyone", "anyone", "allies", "enemies"]) };
    if (draw.chance(20)) return { ...base, area: this.maybe(50, "around 3"), grants: this.grants() };
    const when = this.maybe(25, draw.pick([...moments, "other"]));
    const free = when && draw.chance(30);
    const area =
      when === "goes-down" ? "around 2" : this.maybe(35, draw.pick(["burst 2", "cone 4", "line 6", "around 2"]));
    const lingers = area && this.maybe(30, draw.number(1, 3));
    const reduces = when?.endsWith("damaged") && draw.chance(60);
    return {
      ...base,
      when,
      free,
      whileDown: free && when !== "other" && draw.chance(40),
      answer: when && draw.pick(["ask", "always"]),
      actions: draw.number(0, 2),
      spends: this.maybe(30, { fuel: 1 }),
      recharge: this.maybe(15, "1d2"),
      range: draw.pick([2, 12, 12]),
      targets: draw.number(1, 2),
      distinct: this.maybe(20, true),
      move: when ? undefined : this.maybe(15, 3),
      area,
      lingers,
      difficult: lingers && draw.chance(50),
      tags: this.maybe(30, [draw.pick(["poison", "fear"])]),
      if: this.maybe(20, [this.test(true)]),
      grants: this.maybe(15, this.grants()),
      do: reduces ? [{ reduce: draw.pick([3, "1d4"]) }] : this.steps({ depth: 1 }),
    };
  }

  /** A reaction that asks and that much sets off, so that prompts are common. */
  reflex(id) {
    const when = this.draw.pick(moments.filter((each) => each !== "goes-down"));
    const steps = when.endsWith("damaged") ? [{ reduce: "1d4" }] : this.steps({ depth: 2 });
    return { id, name: `Reflex ${id.at(-1)}`, when, range: 12, do: steps };
  }

  /** Only a weapon's or an ability's own tests may ask about the past. */
  test(isOwn) {
    const { draw } = this;
    const past = [
      { justHit: "spare" },
      { hitsInARow: 1 },
      { gaveTarget: draw.pick(this.givable) },
      { hurtBy: "poison" },
    ];
    const test = draw.pick([
      ...(isOwn ? past : []),
      { sizeAtMost: 1 },
      { inFight: true },
      { selfHas: draw.pick(this.conditions) },
      { targetHas: draw.pick(this.conditions) },
      { targetIs: "undead" },
      { within: 3 },
      { alliesBeside: 1 },
      { attacksMade: 1 },
      { tag: "poison" },
    ]);
    if (draw.chance(15)) return { any: [test, this.test(isOwn)] };
    return draw.chance(60) ? { not: test } : test;
  }

  grants() {
    const { draw } = this;
    return Array.from({ length: draw.number(1, 3) }, () => {
      const to = draw.pick([...grantTargets, "attack", "defence", "damage"]);
      const isRolled = !["damage", "speed", "actions"].includes(to);
      return {
        to,
        by: draw.pick([1, 2, -1, "value", "-value"]),
        kind: this.maybe(60, "status"),
        luck: isRolled ? this.maybe(25, draw.pick(["good", "bad"])) : undefined,
        extra: to === "damage" ? this.maybe(50, this.effects.extra) : undefined,
        if: this.maybe(20, [this.test()]),
      };
    });
  }

  steps(scope) {
    return Array.from({ length: this.draw.number(1, 2) }, () => ({
      ...this.step(scope),
      on: this.maybe(10, "self"),
      if: this.maybe(15, [this.test(!scope.isCondition)]),
    }));
  }

  step({ depth, unarmed, isCondition }) {
    const { draw, effects } = this;
    const inner = () => this.maybe(60, this.steps({ depth: depth + 1, unarmed, isCondition }));
    const lasting = () => ({
      value: draw.number(1, 3),
      ...draw.pick([{}, { rounds: 2 }, { rounds: "1d4", adds: true }, { until: "turn-end" }]),
    });
    const mayNest = depth < 3 ? 1 : 0;
    const afterHit = () => (mayNest ? { onHit: inner(), onCritical: inner(), samePenalty: draw.chance(30) } : {});
    const ownRoll = isCondition || unarmed ? 0 : 2 * mayNest;
    return draw.weighted([
      [3, () => ({ damage: effects.dart })],
      [
        unarmed ? 0 : 3,
        () => ({ strike: "spare", extra: this.maybe(30, effects.extra), modifier: draw.number(0, 2), ...afterHit() }),
      ],
      [ownRoll, () => ({ attack: draw.number(0, 8), damage: this.maybe(70, effects.dart), ...afterHit() })],
      [
        ownRoll,
        () => ({ check: draw.number(0, 8), against: this.save().save, onSuccess: inner(), onFailure: inner() }),
      ],
      [
        4 * mayNest,
        () => ({
          ...this.save(),
          tags: this.maybe(20, ["poison"]),
          damage: this.maybe(60, effects.venom),
          onFailure: inner(),
          onSuccess: inner(),
        }),
      ],
      [2, () => ({ heal: "1d6", magical: draw.chance(50) })],
      [4, () => ({ give: draw.pick(this.givable), ...lasting() })],
      [3 * mayNest, () => ({ give: this.condition(depth), ...lasting() })],
      [1, () => ({ remove: draw.pick(this.givable) })],
      [2, () => ({ push: draw.pick([-2, 1, 3]) })],
      [1, () => ({ restore: "fuel" })],
      [1, () => ({ recharge: "power-0" })],
      [1, () => ({ note: "Something odd happens" })],
    ])();
  }

  save() {
    return { save: this.draw.pick(["fortitude", "reflex", "will"]), dc: this.effects.dc };
  }

  condition(depth) {
    const { draw } = this;
    const steps = () => this.steps({ depth: depth + 2, unarmed: true, isCondition: true });
    return {
      ...draw.pick([
        { id: "hex", label: "Hex", grants: this.grants(), fades: draw.chance(50), stacks: draw.chance(30) },
        { id: "snare", label: "Snare", holds: true, stopsMoving: true, escape: { actions: 1, ...this.save() } },
        { id: "rot", label: "Rot", eachTurn: steps(), shakeOff: this.save() },
        { id: "venom", label: "Venom", shakeOff: this.save(), stages: [{ do: steps() }, { grants: this.grants() }] },
      ]),
      implies: this.maybe(20, [draw.pick(this.givable)]),
    };
  }
}
