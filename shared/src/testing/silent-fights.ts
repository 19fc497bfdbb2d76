import fc from "fast-check";
import { seededDice } from "../dice/seeded-dice.ts";
import { logEntryFor } from "../engine/entry.ts";
import { wawn } from "../rulesets/wawn/index.ts";
import { Fight, gm, spectator } from "./fight.ts";

// Random W.A.W.N. fights, each played at two tables: one with its silent hits and one without.
// A step is `{ command, as, silent? }`, and `as` is "gm", "victim" or "dealer".

const deathAt = 12;
const below = 8;

const venom = {
  id: "venom",
  label: "Venom",
  shakeOff: { save: "fortitude" },
  stages: [{ do: [{ damage: "1 poison" }] }, { do: [{ damage: "2 poison" }], grants: [{ to: "speed", by: -2 }] }],
};
const hex = { save: "will", dc: 18, damage: "2 psychic | silent", onFailure: [{ give: "slowed", rounds: 2 }] };

/** Both tables need these settings, and seats for "victim" and "dealer". */
function settingsOf({ openSheets }) {
  return { playerRolls: true, openSheets };
}

/** The commands that put a fight's combatants on the board. */
export function openingOf({ health, defences, hasContingency }, seats) {
  const weapon = (id, profile) => ({ id, name: id, profile, bonus: 5, range: 30, critRange: 17 });
  const sheet = { health, psyche: 30, ac: 14, deathAt, ...defences };
  const add = (id, at, more) => ({ type: "add", id, name: id, at, sheet, ...more });
  const known = [weapon("blade", "1d6+1 slashing + 1d4 bleed"), weapon("brand", "1d4 fire + 1d4 psychic | cruel")];
  const contingencies = hasContingency ? [{ below, heal: "2d4" }] : [];
  return [
    add("mark", [2, 2], { sheet: { ...sheet, contingencies }, controller: seats.victim, weapons: known }),
    add("foe", [3, 2], { weapons: known }),
    add("shade", [12, 12], {
      controller: seats.dealer,
      weapons: [
        weapon("sting", "1d6 piercing + 1d4 persistent poison | silent"),
        weapon("chill", "2d6 cold | silent, cruel"),
        { ...weapon("fang", "1 piercing | silent"), spends: { doses: 1 }, onHit: [{ give: venom }, { push: 1 }] },
      ],
      resources: [{ id: "doses", name: "Doses", max: 3 }],
      abilities: [{ id: "hex", name: "Hex", range: 30, spends: { doses: 1 }, recharge: 1, do: [hex] }],
    }),
    { type: "wall", id: "pillar", from: [5, 0], to: [5, 3] },
  ];
}

/** A table that has had the fight's opening. `watchers` are those who must not learn of silent hits. */
export function tableFor(fight) {
  const table = new Fight(wawn, settingsOf(fight));
  const members = { gm, victim: table.seat("Vi"), dealer: table.seat("Dee") };
  for (const command of openingOf(fight, { victim: members.victim.seat, dealer: members.dealer.seat })) {
    table.play(command);
  }
  let told = table.entries.length;
  return {
    watchers: [members.victim, spectator],
    view: (member) => table.view(member),
    send(command, as, index) {
      table.dice = seededDice(index);
      return table.send(command, members[as]);
    },
    truth: () => ({ view: table.view(), entry: logEntryFor(table.entries.at(-1), gm) }),
    /** The entries since the last call. */
    newEntries() {
      const entries = table.entries.slice(told);
      told = table.entries.length;
      return entries;
    },
  };
}

const one = fc.constantFrom;
const target = one("mark", "mark", "foe");
const square = fc.tuple(fc.nat(6), fc.nat(4));
const damage = one("3 slashing", "1d6 fire", "2d4 psychic", "9 cold + 2 psychic", "1d8 sonic + 1d4 acid", "17");
const lasting = one("", "", " + 1d4 persistent fire", " + 2 persistent bleed", " + 1d6 persistent psychic");
const tags = (...always) =>
  fc.subarray(["50% cruel", "true", "nonlethal", "magical"], { maxLength: 2 }).map((some) => [...always, ...some]);
const area = one("burst 2", "burst 1, reflex 12", "burst 2, lingers 2", "burst 2, lingers 3, smoke, while inside");

function commandOf(type, fields = {}) {
  return fc.record({ type: fc.constant(type), ...fields }, { noNullPrototype: true });
}

function hits(...always) {
  const profile = (more) =>
    fc
      .tuple(damage, lasting, tags(...always), more)
      .map(([first, second, list, last]) => `${first}${second} | ${[...list, last].join(", ")}`);
  return fc.oneof(
    { weight: 2, arbitrary: commandOf("damage", { target, profile: profile(one("", "", "", "cruel")) }) },
    { weight: 1, arbitrary: commandOf("damage", { at: square, profile: profile(area) }) },
  );
}

const by = (as, commands, more = {}) => commands.map((command) => ({ command, as, ...more }));
const yes = fc.constant(true);
const mark = fc.constant("mark");
const sneaking = { actor: fc.constant("shade"), weapon: one("sting", "chill", "fang"), target };
const conditionName = one("asleep", "prone", "dying", "persistent-fire", "persistent-bleed");

const steps = [
  [8, by("gm", hits("silent"), { silent: true })],
  [1, by("gm", hits("silent", "polite"), { silent: true })],
  [2, by("gm", commandOf("attack", { ...sneaking, force: yes }), { silent: true })],
  [2, by("dealer", commandOf("attack", sneaking), { silent: true })],
  [2, by("gm", commandOf("use", { actor: one("shade"), ability: one("hex"), target, force: yes }), { silent: true })],
  [1, by("gm", commandOf("damage", { target, profile: one("1 persistent fire | silent") }), { silent: true })],
  [1, by("gm", commandOf("damage", { target, profile: one("2 persistent fire") }))],
  [1, by("gm", commandOf("condition", { target, name: one("persistent-fire"), remove: yes }))],
  [3, by("gm", hits())],
  [2, by("gm", commandOf("damage", { target, profile: one("40 fire | polite", "9 psychic | polite, cruel") }))],
  [1, by("gm", commandOf("attack", { actor: one("foe"), weapon: one("blade", "brand"), target: mark, force: yes }))],
  [1, by("victim", commandOf("attack", { actor: mark, weapon: one("blade", "brand"), target: one("foe") }))],
  [1, by("victim", commandOf("assist", { actor: mark, target, against: one("fire", "bleed", "poison") }))],
  [1, by("victim", commandOf("firstAid", { actor: mark, target: one("foe") }))],
  [2, by("victim", commandOf("move", { actor: mark, to: square }))],
  [2, by("victim", commandOf("endTurn"))],
  [7, by("gm", commandOf("endTurn"))],
  [1, by("gm", commandOf("place", { target, at: square }))],
  [
    4,
    by(
      "gm",
      commandOf("heal", {
        target,
        amount: one(0, 3, "2d4", 40),
        pool: one("health", "health", "psyche"),
        magical: fc.boolean(),
        restoration: one(false, false, true),
      }),
    ),
  ],
  [1, by("gm", commandOf("rest", { length: one("short", "long") }))],
  [
    1,
    by("gm", commandOf("set", { target, pools: one({ health: 20 }, { health: 99 }, { psyche: 4 }, { health: -2 }) })),
  ],
  [
    1,
    by("gm", commandOf("edit", { target: one("foe"), sheet: one({ health: 15, deathAt }, { health: 90, deathAt }) })),
  ],
  [2, by("gm", commandOf("condition", { target, name: conditionName, remove: fc.boolean() }))],
  [1, by("gm", commandOf("finish"))],
  [2, by("gm", commandOf("start", { order: one(["mark", "foe", "shade"], ["shade", "mark", "foe"]) }))],
  [2, fc.record({ command: commandOf("undo"), as: one("gm"), thenRedo: fc.boolean() })],
];

/** Within a command all dice of a purpose show one face, so the known rolls are the same whatever else is rolled. */
const rolls = fc
  .tuple(fc.integer({ min: 1, max: 4 }), fc.integer({ min: 1, max: 20 }), fc.integer({ min: 1, max: 20 }))
  .map(([small, attack, check]) => {
    const many = (face) => Array(80).fill(face);
    return { damage: many(small), attack: [attack], confirm: [check], save: many(check), check: many(check) };
  });

const step = fc
  .tuple(fc.oneof(...steps.map(([weight, arbitrary]) => ({ weight, arbitrary }))), rolls)
  .map(([each, faces]) => ({ ...each, command: { ...each.command, rolls: faces } }));

export const silentFights = fc.record({
  health: one(20, 45, 120),
  defences: one({}, { resistances: ["all 2"], weaknesses: ["fire"] }, { immunities: ["cold"], sheetShared: false }),
  hasContingency: fc.boolean(),
  openSheets: fc.boolean(),
  steps: fc.array(step, { minLength: 25, maxLength: 40 }),
});

/**
 * Plays a fight's steps at two tables that have had its opening, and yields after each.
 * A table has `send(command, as, index)`, which gives the sender's log entry or a refusal, and `truth()`, which gives
 * the GM's `view` and last log `entry`. Clouds get random ids; for those to match, `send` seeds its dice from `index`.
 * `mayBeKnown` says that a rule allows the tables to differ from this step on.
 */
export async function* playSilentFight(fight, plain, silent) {
  // The silent table's undo stack. A step is "shared" with the plain table's, or else it changed only secrets, and the
  // plain table has nothing to take back.
  const stack = [];
  for (const [index, step] of fight.steps.entries()) {
    const { command, as } = step;
    const sendToBoth = async (each) => [await plain.send(each, as, index), await silent.send(each, as, index)];
    if (command.type === "undo") {
      for (; stack.at(-1) === "secret"; stack.pop()) {
        for (const type of step.thenRedo ? ["undo", "redo", "undo"] : ["undo"]) await silent.send({ type }, as, index);
      }
      if (stack.at(-1) === "shared") {
        await sendToBoth(command);
        if (step.thenRedo) await sendToBoth({ type: "redo" });
        else stack.pop();
      }
      yield { step, answers: [], mayBeKnown: false };
      continue;
    }
    const answers = step.silent ? [undefined, await silent.send(command, as, index)] : await sendToBoth(command);
    const truth = await silent.truth();
    const [isSeen, isDone] = answers.map((answer) => answer !== undefined && !answer.error);
    if (isDone && isOnTop(truth)) stack.push(isSeen && isOnTop(await plain.truth()) ? "shared" : "secret");
    yield { step, answers, mayBeKnown: isDone && mayBeKnown(fight, command, answers[0], truth) };
  }
}

function isOnTop({ entry }) {
  return entry.next.undo?.seq === entry.seq;
}

/** Death, going down and a contingency, judged from the true pools and from what the plain table was dealt. */
function mayBeKnown(fight, command, plainEntry, { view, entry: silentEntry }) {
  return Object.entries(view.combatants).some(([id, { pools, status }]) => {
    const stepsOf = (entry) => (entry?.ledger ?? []).flatMap((each) => (each.subject?.id === id ? each.steps : []));
    // A contingency may have healed the pool again since.
    const passed = stepsOf(silentEntry).filter(({ kind }) => kind === "applied");
    const lowest = (pool) =>
      Math.min(pools[pool].value, ...passed.flatMap((each) => (each.pool === pool ? [each.from, each.to] : [])));
    const worst = Math.min(lowest("health"), lowest("psyche"));
    const isHurt = stepsOf(plainEntry).some(({ kind, amount }) => kind === "dealt" && amount > 0);
    const canFire = fight.hasContingency && id === "mark";
    return (
      (status === "dead" && worst <= -deathAt) ||
      (isHurt && worst <= 0 && !command.profile?.includes("polite")) ||
      (isHurt && canFire && lowest("health") < below) ||
      stepsOf(plainEntry).some((each) => each.kind === "status" && each.status !== "up")
    );
  });
}
