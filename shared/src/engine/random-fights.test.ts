import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { rehearse } from "../preview/rehearse.ts";
import { logEntrySchema } from "../protocol/log.ts";
import { changedCombatant, changedScene, viewSchema } from "../protocol/view.ts";
import { isRefusal } from "../refusal.ts";
import { rulesets } from "../rulesets/index.ts";
import { applyChanges } from "../state/draft.ts";
import { snapshotOf } from "../state/state.ts";
import { Fight, gm, spectator } from "../testing/fight.ts";
import { lurker, playRandomFight } from "../testing/random-fight.ts";
import { logEntryFor } from "./entry.ts";

const length = 200;
const throughJson = (value) => JSON.parse(JSON.stringify(value));

/** A smaller seed is no simpler a fight, so a failure is not shrunk. */
function forSeeds(check) {
  fc.assert(fc.property(fc.noBias(fc.nat()), check), { seed: 1, numRuns: 6, endOnFailure: true });
}

/** As it would be stored, in an order that does not depend on how it was reached. */
function stored(state) {
  const collections = Object.entries(throughJson(snapshotOf(state)));
  return Object.fromEntries(collections.map(([name, list]) => [name, list.sort((a, b) => (a.id < b.id ? -1 : 1))]));
}

/** What a client holds, with each collection as a map. */
function holdings({ view, walls, settings }) {
  const {
    combatants,
    areas,
    scenes,
    drawings,
    handouts,
    requests,
    prompts,
    lights,
    ruleset: _,
    seq,
    ...table
  } = throughJson(view);
  const maps = Object.entries({
    combatants,
    areas,
    scenes,
    drawings,
    handouts,
    requests,
    prompts,
    lights,
    table: { table },
    settings: { settings },
  });
  return { seq, walls, ...Object.fromEntries(maps.map(([name, records]) => [name, new Map(Object.entries(records))])) };
}

function sumOf(steps, amountOf) {
  return steps.reduce((sum, step) => sum + (amountOf[step.kind]?.(step) ?? 0), 0);
}

describe.each(rulesets)("random fights of $name", (ruleset) => {
  const played = new Map();
  /** For tests that only read a fight, it is played once. Each step has what came before it, and what came of it. */
  function playedFight(seed) {
    if (played.has(seed)) return played.get(seed);
    const steps = [];
    const textOf = ({ state, head }) => JSON.stringify([snapshotOf(state), head]);
    const { fight, players } = playRandomFight(ruleset, seed, length, (send, { fight, command, sender }) => {
      const before = fight.checkpoint;
      const text = textOf(before);
      const isRehearsed =
        sender === gm && ["attack", "use", "escape", "move", "damage"].includes(command.type) && !command.rolls;
      const rehearsal = isRehearsed && { refusal: rehearse(fight.knowledge(), command) };
      const answer = send();
      const [after, entry, isIntact] = [fight.checkpoint, fight.entries.at(-1), textOf(before) === text];
      steps.push({ command, sender, rehearsal, answer, before, after, entry, isIntact });
    });
    played.set(seed, { fight, players, steps });
    return played.get(seed);
  }
  afterAll(() => played.clear());

  test("most commands are carried out, and a refusal changes nothing", () => {
    forSeeds((seed) => {
      const { fight, steps } = playedFight(seed);
      for (const { answer, before, after, isIntact } of steps) {
        expect(isIntact).toBe(true);
        expect(after === before).toBe(isRefusal(answer));
        if (isRefusal(answer)) expect(answer.error.message).toMatch(/[.?]$/);
      }
      expect(fight.entries.length).toBeGreaterThan(length / 2);
    });
  });

  const ownCommands = (ruleset.commands ?? []).map(({ schema }) => schema.shape.type.value);
  test.each(["use", ...ownCommands])("%s is carried out often enough for these tests to cover it", (type) => {
    let count = 0;
    forSeeds((seed) => {
      count += playedFight(seed).fight.entries.filter(({ command }) => command.type === type).length;
    });
    expect(count).toBeGreaterThan(10);
  });

  test("no cloud affects a creature twice in a round", () => {
    const watched = {
      ...ruleset,
      enterCloud(passage, profile, cloud) {
        const { play, subject } = passage;
        if (play.inFight) passage.note(`Met: ${subject.id}, ${cloud.id}, round ${play.clock.round}`);
        ruleset.enterCloud(passage, profile, cloud);
      },
    };
    let meetings = 0;
    forSeeds((seed) => {
      const met = new Set();
      playRandomFight(watched, seed, 2 * length, (send, { command }) => {
        // These turn the clock back, or let an id name a second creature.
        if (["undo", "redo", "batch", "remove"].includes(command.type)) return;
        const { type, ledger = [] } = send();
        if (type === "start") met.clear();
        for (const { text } of ledger.flatMap(({ steps }) => steps).filter(({ text }) => text?.startsWith("Met: "))) {
          expect(met).not.toContain(text);
          met.add(text);
          meetings++;
        }
      });
    });
    expect(meetings).toBeGreaterThan(0);
  });

  test("undoing everything gives the first state, and redoing everything the last", () => {
    forSeeds((seed) => {
      const { fight } = playRandomFight(ruleset, seed, length);
      const last = stored(fight.checkpoint.state);
      let undone = 0;
      while (!fight.refusal({ type: "undo" })) undone++;
      const { pause, drawings, handouts, requests } = last;
      expect(stored(fight.checkpoint.state)).toEqual({
        ...stored(new Fight(ruleset).checkpoint.state),
        pause,
        drawings,
        handouts,
        requests,
      });
      for (; undone > 0; undone--) fight.play({ type: "redo" });
      expect(stored(fight.checkpoint.state)).toEqual(last);
    });
  });

  test("the stored changes rebuild the live state", () => {
    forSeeds((seed) => {
      const { fight } = playedFight(seed);
      const changes = throughJson(fight.entries).flatMap((entry) => entry.changes);
      expect(stored(applyChanges(new Fight(ruleset).checkpoint.state, changes))).toEqual(
        stored(fight.checkpoint.state),
      );
    });
  });

  test("each viewer's log counts 1, 2, 3, and its changes keep that viewer's view and walls current", () => {
    forSeeds((seed) => {
      const held = new Map();
      playRandomFight(ruleset, seed, length / 2, (send, { fight, players }) => {
        const members = [gm, spectator, ...players];
        for (const member of members) if (!held.has(member)) held.set(member, holdings(fight.knowledge(member)));
        if (isRefusal(send())) return;
        for (const member of members) {
          const client = held.get(member);
          for (const { seq, changes } of throughJson(fight.log(member).slice(client.seq))) {
            expect(seq).toBe(++client.seq);
            for (const change of changes) {
              const { collection, id } = change;
              if (collection === "squares") {
                client.scenes.set(id, changedScene(client.scenes.get(id), change));
                continue;
              }
              const value = change.fields ? changedCombatant(client.combatants.get(id), change) : change.value;
              if (value) client[collection].set(id, value);
              else client[collection].delete(id);
            }
          }
          expect(client).toEqual(holdings(fight.knowledge(member)));
        }
      });
    });
  });

  test("ledgers add up", () => {
    forSeeds((seed) => {
      for (const { command, answer, entry, ...checkpoints } of playedFight(seed).steps) {
        if (isRefusal(answer) || command.type === "undo" || command.type === "redo") continue;
        const ledger = logEntryFor(entry, gm).ledger.filter(({ subject }) => subject);
        for (const { steps } of ledger) {
          const worked = sumOf(steps, { rolled: ({ total }) => total, adjusted: ({ amount }) => amount });
          expect(sumOf(steps, { dealt: ({ amount }) => amount, healed: ({ amount }) => amount })).toBe(worked);
        }
        for (const [id, before] of checkpoints.before.state.combatants) {
          const after = checkpoints.after.state.combatants.get(id);
          if (!after) continue;
          const steps = ledger.flatMap(({ subject, steps }) => (subject.id === id ? steps : []));
          for (const [pool, { value }] of Object.entries(before.pools)) {
            const applied = sumOf(steps, { applied: (step) => (step.pool === pool ? step.to - step.from : 0) });
            expect(value + applied).toBe(after.pools[pool].value);
          }
        }
      }
    });
  });

  test("views and entries fit the protocol, and only the GM's name a hidden combatant", () => {
    forSeeds((seed) => {
      const { fight, players, steps } = playedFight(seed);
      for (const { sender, answer } of steps) if (sender !== gm) expect(JSON.stringify(answer)).not.toContain(lurker);
      for (const member of [gm, spectator, ...players]) {
        viewSchema.parse(fight.view(member));
        for (const entry of fight.log(member)) expect(logEntrySchema.parse(entry).text).not.toMatch(/undefined|NaN/);
        if (member !== gm) expect(fight.everything(member)).not.toContain(lurker);
      }
    });
  });

  test("the GM's rehearsal of an attack, an ability, a move or damage gives the refusal that the rules then give", () => {
    forSeeds((seed) => {
      for (const { rehearsal, answer } of playedFight(seed).steps)
        if (rehearsal) expect(rehearsal.refusal?.error.code).toBe(answer.error?.code);
    });
  });

  test("the profile parser never throws, and explains whatever it accepts", () => {
    const settings = ruleset.settingsSchema.parse({});
    const weapons = [ruleset.typical.weapon, ...ruleset.sample.commands.flatMap(({ weapons = [] }) => weapons)];
    const tokens = weapons.flatMap(({ profile }) => profile.split(/\b/));
    const part = fc.oneof(
      { weight: 8, arbitrary: fc.constantFrom(...tokens, " ", "0", "9".repeat(400), "constructor", "__proto__") },
      { weight: 1, arbitrary: fc.string({ unit: "binary", maxLength: 3 }) },
    );
    const spliced = fc
      .tuple(fc.constantFrom(...weapons), fc.nat(40), fc.nat(6), fc.array(part, { maxLength: 8 }))
      .map(([{ profile }, at, cut, parts]) => profile.slice(0, at) + parts.join("") + profile.slice(at + cut));
    fc.assert(
      fc.property(spliced, (text) => {
        const parsed = ruleset.parseProfile(text, settings);
        if (isRefusal(parsed)) expect(["bad-profile", "too-large"]).toContain(parsed.error.code);
        else expect(ruleset.explainProfile(parsed, settings)).not.toMatch(/undefined|NaN|Infinity/);
      }),
      { seed: 1, numRuns: 2_000 },
    );
  });
});
