import { describe, expect, test } from "vitest";
import { limits } from "../limits.ts";
import { oddsOf } from "../preview/odds.ts";
import { previewMove, turnOf } from "../preview/rehearsal.ts";
import { rehearse } from "../preview/rehearse.ts";
import { recapOf } from "../recap/recap.ts";
import { Timeline } from "../recap/timeline.ts";
import { rulesets } from "../rulesets/index.ts";
import { vitality } from "../rulesets/vitality/index.ts";
import { wawn } from "../rulesets/wawn/index.ts";
import { armed, attackOf, Fight, gm, spectator } from "../testing/fight.ts";

const able = (...abilities) => ({ abilities: abilities.map((each, index) => ({ id: `x${index || ""}`, ...each })) });
const strike = (more) => ({ name: "Reactive Strike", when: "enemy-moves", do: [{ strike: "w" }], ...more });
const shield = (more) => ({ name: "Shield Block", when: "damaged", do: [{ reduce: 5 }], ...more });
const thorns = (more) => ({ name: "Thorns", when: "damaged", free: true, do: [{ damage: "2 piercing" }], ...more });
const blast = { name: "Burst", when: "goes-down", free: true, area: "around 1", do: [{ damage: "60 fire" }] };
const step = (actor, ...path) => ({ type: "move", actor, path });
const hits = { attack: [10] };

/** Secret Wars. Everyone has 40 Vitality and AC 15, and a weapon that deals 9 on a roll of 10. */
class Brawl extends Fight {
  constructor(settings) {
    super(vitality, settings);
    [this.ann, this.bob] = [this.seat("Ann"), this.seat("Bob")];
  }

  hero(id, at, more) {
    const sword = armed("9 slashing", { bonus: 5 });
    this.add(id, at, { vitality: 40, wounds: 10, ac: 15 }, { side: "blue", ...sword, ...more });
    return this;
  }

  foe(id, at, more) {
    return this.hero(id, at, { side: "red", ...more });
  }

  /** Ann's "a" with these abilities, and next to it the GM's "b", whose turn it is. */
  facing(...abilities) {
    this.hero("a", [0, 0], { controller: this.ann.seat, ...able(...abilities) }).foe("b", [1, 0]);
    this.start("b", "a");
    return this;
  }

  prompt(member) {
    return Object.values(this.view(member).prompts)[0];
  }

  respond(actor, use, rolls, sender) {
    return this.play({ type: "respond", actor, use, rolls }, sender);
  }

  left(id) {
    return this.pools(id).vitality;
  }
}

describe("a prompt", () => {
  test("shows what is at stake to the controller and the GM, and otherwise leaves every view as it was", () => {
    const fight = new Brawl().facing(shield());
    const members = [gm, fight.ann, fight.bob, spectator];
    const before = members.map((member) => fight.view(member));
    expect(fight.attack("b", "a", hits)).toMatchObject({ type: "prompt", ledger: [], cues: [] });
    const asked = { actor: "a", ability: "x", text: "b's Weapon would deal 9 to a." };
    expect(members.map((member) => fight.prompt(member))).toEqual([asked, asked, undefined, undefined]);
    expect([fight.ann, fight.bob].map((member) => fight.log(member).at(-1).text)).toEqual([
      `a may react. ${asked.text}`,
      "a may react.",
    ]);
    for (const [index, member] of members.entries()) {
      expect({ ...fight.view(member), prompts: {}, seq: 0 }).toEqual({ ...before[index], waitingFor: "a", seq: 0 });
    }
  });

  test("keeps the dice that were rolled, and tells nobody of them", () => {
    const told = (damage) => {
      const fight = new Brawl().facing({ name: "Dodge", when: "turn-starts", range: 0, do: [{ heal: 1 }] });
      fight.play({ type: "damage", target: "b", profile: "1d6 persistent bleed" });
      fight.dice = { roll: (sides) => (sides === 20 ? damage : 1) };
      fight.endTurn();
      const waiting = fight.everything(fight.ann);
      fight.dice = { roll: () => 7 };
      fight.respond("a", false);
      return { waiting, ledger: fight.ledger() };
    };
    const [low, high] = [told(2), told(19)];
    expect(low.waiting).toBe(high.waiting);
    expect([low.ledger, high.ledger]).toEqual([
      expect.stringMatching(/\b2\b.*failed/),
      expect.stringMatching(/19.*passed/),
    ]);
  });

  test.each([
    { command: { type: "endTurn" }, code: "conflict" },
    { command: { type: "remove", target: "a" }, code: "conflict" },
    { command: { type: "batch", commands: [{ type: "finish" }] }, code: "conflict" },
    { command: step("a", [0, 1]), as: "ann", code: "conflict" },
    { command: { type: "redo" }, code: "conflict" },
    { command: { type: "respond", actor: "b", use: true }, code: "conflict" },
    { command: { type: "respond", actor: "a", use: true, prompt: "another" }, code: "conflict" },
    { command: { type: "respond", actor: "a", use: true }, as: "bob", code: "forbidden" },
    { command: { type: "respond", actor: "a", use: true, rolls: hits }, as: "ann", code: "forbidden" },
    { command: { type: "respond", actor: "a", use: true, rolls: { attack: [21] } }, code: "bad-roll" },
    { command: { type: "chat", text: "Well?" }, as: "bob" },
    { command: { type: "roll", dice: "1d6" }, as: "bob" },
    { command: { type: "pause", paused: true } },
    { command: { type: "answer", actor: "a", ability: "x", answer: "never" }, as: "ann" },
  ])("$command meanwhile gives $code, and the table goes on waiting", ({ command, as, code }) => {
    const fight = new Brawl().facing(strike());
    fight.play(step("b", [2, 0]));
    expect(fight.refusal(command, fight[as])).toBe(code);
    fight.respond("a", true, hits);
    expect(fight.combatant("b")).toMatchObject({ at: [2, 0], pools: { vitality: { value: 31 } } });
  });

  test("several are asked in the order of adding, and all of it is one undo and one redo", () => {
    const fight = new Brawl().hero("c", [2, 1], able(strike())).facing(strike());
    const before = fight.view().combatants;
    fight.play(step("b", [2, 0]));
    expect(fight.prompt().actor).toBe("c");
    fight.respond("c", true, hits);
    expect([fight.prompt().actor, fight.left("b")]).toEqual(["a", 40]);
    const entry = fight.respond("a", true, undefined, fight.ann);
    expect(entry).toMatchObject({ type: "move", by: { name: "GM" } });
    const after = fight.view().combatants;
    fight.play({ type: "undo" });
    expect(fight.view()).toMatchObject({ combatants: before, round: 1 });
    expect(fight.prompt()).toBeUndefined();
    fight.play({ type: "redo" });
    expect([fight.view().combatants, fight.prompt()]).toEqual([after, undefined]);
    for (const _ of ["the move", "the start"]) fight.play({ type: "undo" });
    expect(fight.view().round).toBe(0);
  });

  test("undo cancels it with the answers so far, and redo asks again", () => {
    const fight = new Brawl().hero("c", [2, 1], able(strike())).facing(strike());
    fight.play(step("b", [2, 0]));
    fight.respond("c", true, hits);
    fight.play({ type: "undo" });
    expect([fight.prompt(), fight.view().waitingFor, fight.combatant("b").at]).toEqual([undefined, undefined, [1, 0]]);
    fight.play({ type: "redo" });
    fight.respond("a", false);
    expect(fight.left("b")).toBe(31);
    for (const _ of ["the move", "the start"]) fight.play({ type: "undo" });
    expect(fight.view().round).toBe(0);
  });

  test.each([
    { own: { attack: [2] }, left: { a: 31, b: 40 } },
    { own: { attack: [11] }, left: { a: 31, b: 31 } },
    { own: undefined, left: { a: 31, b: 40 } },
  ])("the command's entered dice and the reaction's $own each land on their own", ({ own, left }) => {
    const fight = new Brawl().facing(strike({ when: "attacked" }));
    fight.attack("b", "a", hits);
    fight.dice = { roll: () => 2 };
    fight.respond("a", true, own);
    expect({ a: fight.left("a"), b: fight.left("b") }).toEqual(left);
  });

  test("a player's entered dice are not an enemy's", () => {
    const fight = new Brawl({ playerRolls: true }).foe("c", [0, 1], able(strike({ answer: "always" }))).facing();
    fight.endTurn();
    fight.dice = { roll: () => 10 };
    fight.play({ ...step("a", [1, 1]), rolls: { attack: [1] } }, fight.ann);
    expect(fight.left("a")).toBe(31);
  });

  test("follows its combatant to a new controller, and the command goes on though its sender's seat is gone", () => {
    const fight = new Brawl().facing(strike());
    fight.play({ type: "assign", target: "b", controller: fight.bob.seat });
    fight.play(step("b", [2, 0]), fight.bob);
    fight.play({ type: "unseat", seat: fight.bob.seat });
    const cy = fight.seat("Cy");
    fight.play({ type: "assign", target: "a", controller: cy.seat });
    expect([
      fight.prompt(fight.ann),
      fight
        .log(cy)
        .at(-1)
        .changes.map(({ collection }) => collection),
    ]).toEqual([undefined, expect.arrayContaining(["prompts"])]);
    expect(fight.respond("a", false, undefined, cy).by.name).toBe("Bob");
    expect(fight.combatant("b").at).toEqual([2, 0]);
  });

  test("a change of `answer` meanwhile leaves what has been decided alone", () => {
    const fight = new Brawl().hero("c", [2, 1], able(strike({ answer: "always" }))).facing(strike());
    fight.play({ ...step("b", [2, 0]), rolls: hits });
    fight.play({ type: "answer", actor: "c", ability: "x", answer: "never" });
    fight.respond("a", false);
    expect(fight.left("b")).toBe(31);
  });

  test("an allowed request is answered at once, and carried out after the reaction", () => {
    const fight = new Brawl().foe("c", [0, 1], able(strike())).facing();
    fight.play({ type: "ask", command: step("a", [1, 1]) }, fight.ann);
    fight.play({ type: "allow", request: Object.keys(fight.view().requests)[0] });
    expect([fight.view().requests, fight.prompt().actor]).toEqual([{}, "c"]);
    fight.respond("c", true, hits);
    expect([fight.view().requests, fight.combatant("a").at, fight.left("a")]).toEqual([{}, [1, 1], 31]);
  });

  test("a batch that would be refused asks nobody, and one that a reaction spoils stops there", () => {
    const fight = new Brawl().facing(strike({ do: [{ damage: "99 fire" }] }));
    const batch = (second) => ({ type: "batch", commands: [step("b", [1, 1]), second] });
    expect(fight.refusal(batch({ type: "remove", target: "nobody" }))).toBe("not-found");
    fight.play(batch(attackOf("b", "a")));
    expect(fight.respond("a", true).text).toContain("The batch stops at command 2: b is down");
    expect(fight.log(fight.ann).at(-1).text).not.toContain("batch");
  });

  test("past the limit on prompts, the rest go unused", () => {
    const fight = new Brawl().facing(shield());
    const missiles = able({ name: "Missiles", targets: 11, do: Array(10).fill({ damage: "1 force" }) });
    fight.play({ type: "edit", target: "a", sheet: { vitality: 200, wounds: 10 } });
    fight.play({ type: "edit", target: "b", ...missiles });
    fight.play({ type: "use", actor: "b", ability: "x", targets: Array(11).fill("a") });
    for (let asked = 0; asked < limits.promptsPerCommand; asked++) fight.respond("a", false);
    expect([fight.prompt(), fight.left("a")]).toEqual([undefined, 90]);
  });

  test("a command that a reaction takes past a limit is called off, and the table goes on", () => {
    const fight = new Brawl().facing(strike({ do: [{ damage: "60 fire" }] }));
    fight.play({ type: "editScene", width: 100 });
    for (let x = 2; x <= limits.reactionChain + 2; x++) fight.foe(`bomb${x}`, [x, 0], able(blast));
    fight.play({ type: "edit", target: "b", ...able(blast) });
    fight.play(step("b", [1, 1]));
    expect(fight.respond("a", true, undefined, fight.ann).text).toBe("It comes to nothing.");
    expect([fight.log().at(-1).text, fight.left("b")]).toEqual([expect.stringContaining("at most 50 deep"), 40]);
    expect(fight.refusal({ type: "endTurn" })).toBeUndefined();
  });

  test("a table that takes `ask` as `always` never waits", () => {
    const fight = new Brawl().facing(shield());
    fight.takesAskAsAlways = true;
    fight.attack("b", "a", hits);
    expect([fight.prompt(), fight.left("a")]).toEqual([undefined, 36]);
  });
});

describe("a combatant has one reaction", () => {
  test("regained when its turn starts, and none outside a fight", () => {
    const fight = new Brawl().facing(shield({ answer: "always" }));
    const struck = () =>
      fight.attack("b", "a", { attack: [19 - 9 + 5 * Math.min(2, fight.combatant("b").spent.attacks)] }) &&
      fight.left("a");
    expect([struck(), struck()]).toEqual([36, 27]);
    fight.endTurn();
    fight.endTurn();
    expect(struck()).toBe(23);
    fight.play({ type: "finish" });
    expect(struck()).toBe(14);
    fight.start("b", "a");
    expect(struck()).toBe(10);
  });

  test.each([
    { why: "it is stunned", first: { type: "condition", target: "a", name: "stunned" } },
    { why: "it is down", first: { type: "set", target: "a", status: "down" } },
    { why: "a wall is between", first: { type: "wall", from: [1, 0], to: [1, 1] } },
    { why: "the mover is an ally", first: { type: "edit", target: "b", side: "blue" } },
    { why: "the mover is hidden", first: { type: "hide", target: "b" } },
    { why: "it never does", first: { type: "answer", actor: "a", ability: "x", answer: "never" } },
    { why: "its test fails", more: { if: [{ targetHas: "prone" }] } },
    { why: "the step is careful", move: { careful: true } },
  ])("but does not strike when $why", ({ first, more, move }) => {
    const fight = new Brawl().facing(strike(more));
    if (first) fight.play(first);
    fight.play({ ...step("b", [2, 0]), ...move });
    expect([fight.prompt(), fight.combatant("b").at]).toEqual([undefined, [2, 0]]);
  });

  test("whose strike is free of the multiple attack penalty", () => {
    const fight = new Brawl().hero("a", [0, 0], able(strike({ when: "damaged", answer: "always" })));
    fight.foe("b", [1, 0], able(thorns())).start("a", "b");
    fight.attack("a", "b", { attack: [10, 10] });
    expect([fight.left("b"), fight.combatant("a").spent]).toMatchObject([22, { actions: 1, attacks: 1 }]);
  });
});

describe("enemy-moves", () => {
  test("is asked once a move", () => {
    const fight = new Brawl().facing(strike());
    fight.play(step("b", [1, 1], [0, 1], [0, 2]));
    fight.respond("a", false);
    expect([fight.prompt(), fight.combatant("b").at]).toEqual([undefined, [0, 2]]);
  });

  test.each([
    { steps: [{ damage: "99 fire" }], at: [1, 0] },
    { steps: [{ give: "prone" }], at: [1, 0] },
    { steps: [{ push: 2 }], at: [3, 0] },
    { steps: [{ give: "frightened" }], at: [1, 2] },
  ])("after $steps the mover is at $at", ({ steps, at }) => {
    const fight = new Brawl().facing(strike({ answer: "always", do: steps }));
    fight.play(step("b", [1, 1], [1, 2]));
    expect(fight.combatant("b").at).toEqual(at);
  });

  test("a careful step is one square for a whole action", () => {
    const fight = new Brawl().facing(strike());
    expect(fight.refusal({ ...step("b", [2, 0], [3, 0]), careful: true })).toBe("invalid");
    for (const y of [1, 0, 1]) fight.play({ type: "move", actor: "b", to: [1, y], careful: true });
    expect(fight.refusal(step("b", [2, 1]))).toBe("no-actions");
  });
});

describe("the other moments", () => {
  test("the grants of `attacked` count for that roll alone", () => {
    const fight = new Brawl().facing({ name: "Dodge", when: "attacked", grants: [{ to: "defence", by: 2 }] });
    fight.attack("b", "a", { attack: [11] });
    fight.respond("a", true);
    expect([fight.left("a"), fight.ledger()]).toEqual([40, expect.stringContaining("Dodge")]);
    fight.attack("b", "a", { attack: [15] });
    expect(fight.left("a")).toBe(31);
  });

  test("an attacker that is downed first makes no attack", () => {
    const fight = new Brawl().facing({
      name: "Rebuke",
      when: "attacked",
      answer: "always",
      do: [{ damage: "99 fire" }],
    });
    fight.attack("b", "a", hits);
    expect([fight.left("a"), fight.combatant("b").status]).toEqual([40, "down"]);
  });

  test("an attacker that thorns down makes no second strike", () => {
    const fight = new Brawl().facing(thorns({ do: [{ damage: "99 fire" }] }));
    fight.play({ type: "edit", target: "b", ...able({ name: "Flurry", do: [{ strike: "w" }, { strike: "w" }] }) });
    fight.play({ type: "use", actor: "b", ability: "x", target: "a", rolls: { attack: [10, 15] } });
    expect(fight.left("a")).toBe(31);
  });

  test("one that goes down may be asked, and get up again", () => {
    const rally = { name: "Rally", when: "goes-down", do: [{ heal: 3, pool: "wounds", on: "self" }] };
    const fight = new Brawl().facing(rally);
    fight.damage("a", "60 fire");
    expect(fight.prompt(fight.ann).text).toBe("a has gone down.");
    fight.respond("a", true);
    expect(fight.combatant("a")).toMatchObject({ status: "up", reacted: true });
  });

  test.each([
    { at: [0, 2], left: 36 },
    { at: [0, 3], left: 31 },
  ])("a guardian at $at with range 2 leaves its ally $left", ({ at, left }) => {
    const guard = shield({ when: "ally-damaged", range: 2, answer: "always" });
    const fight = new Brawl().hero("c", at, able(guard)).facing();
    fight.attack("b", "a", hits);
    expect(fight.left("a")).toBe(left);
  });

  test("thorns against thorns fire once each, with no fight", () => {
    const fight = new Brawl().hero("a", [0, 0], able(thorns())).foe("b", [1, 0], able(thorns()));
    fight.attack("a", "b", hits);
    expect([fight.left("a"), fight.left("b")]).toEqual([38, 29]);
  });

  test("the GM's damage and what lasts from a hit set off nothing", () => {
    const fight = new Brawl().facing(shield());
    fight.damage("a", "6 fire");
    fight.play({ type: "edit", target: "b", ...armed("3 persistent fire", { bonus: 5 }) });
    fight.attack("b", "a", hits);
    fight.endTurn();
    expect([fight.prompt(), fight.left("a")]).toEqual([undefined, 31]);
  });

  test("an aura reaches whoever starts a turn in range", () => {
    const fight = new Brawl().facing(thorns({ when: "turn-starts", who: "enemies" }));
    fight.endTurn();
    expect([fight.left("a"), fight.left("b")]).toEqual([40, 38]);
  });

  test.each([
    { bombs: limits.reactionChain, code: undefined, status: "down" },
    { bombs: limits.reactionChain + 1, code: "too-large", status: "up" },
  ])("a chain of $bombs death blasts gives $code", ({ bombs, code, status }) => {
    const fight = new Brawl();
    fight.play({ type: "editScene", width: 100 });
    for (let x = 0; x < bombs; x++) fight.foe(`bomb${x}`, [x, 0], able(blast));
    expect(fight.refusal({ type: "damage", target: "bomb0", profile: "60 fire" })).toBe(code);
    expect(fight.combatant(`bomb${bombs - 1}`).status).toBe(status);
  });

  test.each(rulesets)("a shield blocks in $name, and the recap counts what got through", (ruleset) => {
    const fight = new Fight(ruleset);
    const opening = { view: fight.view(), walls: [] };
    const profile = ruleset.id === "crimson-blues" ? "8 DR-DMG" : "8 fire";
    fight.add("a", [0, 0], ruleset.typical.sheet, able(shield()));
    fight.add("b", [1, 0], ruleset.typical.sheet, able({ name: "Zap", do: [{ damage: profile }] }));
    fight.start("b", "a");
    fight.play({ type: "use", actor: "b", ability: "x", target: "a" });
    fight.play({ type: "respond", actor: "a", use: true });
    const timeline = new Timeline(opening, fight.log());
    expect(Object.values(timeline.at(timeline.end - 1).view.prompts)).toMatchObject([
      { text: "b's Zap would deal 8 to a." },
    ]);
    expect(recapOf(timeline, { first: 1, last: timeline.end }).tallies[0]).toMatchObject({ dealt: { amount: 3 } });
  });
});

describe("secrets", () => {
  const passBy = (...abilities) => {
    const fight = new Brawl().foe("Lurker", [0, 1], { hidden: true, ...able(...abilities) }).facing();
    fight.endTurn();
    fight.play(step("a", [1, 1], [2, 2]), fight.ann);
    return fight;
  };

  test("an unseen combatant that would ask leaves no trace, except a note of its missed chance in the GM's log", () => {
    const [armedTable, plain] = [passBy(strike()), passBy()];
    expect(armedTable.everything(armedTable.ann)).toBe(plain.everything(plain.ann));
    for (const told of [armedTable.log().at(-1).text, armedTable.ledger()])
      expect(told).toContain("Lurker could have used Reactive Strike");
  });

  test("one that always reacts does so as someone", () => {
    const fight = passBy(strike({ answer: "always", do: [{ damage: "3 fire" }] }));
    expect(fight.left("a")).toBe(37);
    expect(fight.everything(fight.ann)).not.toMatch(/Lurker|Reactive/);
  });

  test("a hidden attacker sets off only `damaged`, as someone", () => {
    const fight = new Brawl().hero("a", [0, 0], able(strike({ when: "attacked" }), shield()));
    fight.play({ type: "assign", target: "a", controller: fight.ann.seat });
    fight.foe("Lurker", [1, 0], { hidden: true }).start("Lurker", "a");
    fight.attack("Lurker", "a", hits);
    expect([fight.prompt(fight.ann).text, fight.prompt().text]).toEqual([
      "Someone's Attack would deal 9 to a.",
      "Lurker's Weapon would deal 9 to a.",
    ]);
    fight.respond("a", true, undefined, fight.ann);
    expect(fight.everything(fight.ann)).not.toContain("Lurker");
  });

  test("nobody is told that the table waits for a combatant that they cannot see", () => {
    const fight = new Brawl().hero("Lurker", [2, 1], { hidden: true, ...able(strike()) }).facing();
    const before = fight.everything(fight.ann);
    fight.play(step("b", [2, 0]));
    expect([fight.prompt().actor, fight.everything(fight.ann)]).toEqual(["Lurker", before]);
    expect(fight.send(step("a", [0, 1]), fight.ann).error.message).toBe("The table is waiting for the GM.");
  });

  test("a silent attack sets off nothing", () => {
    const fight = new Fight(wawn);
    const touchy = able(shield(), thorns(), thorns({ when: "attacked" }));
    fight.add("a", [0, 0], wawn.typical.sheet, touchy);
    fight.add("b", [1, 0], wawn.typical.sheet, armed("3 piercing | silent", { bonus: 30 }));
    fight.start("b", "a");
    const { ledger } = fight.attack("b", "a", hits);
    expect([fight.view().prompts, [...new Set(ledger.map(({ title }) => title))]]).toEqual([{}, ["Weapon"]]);
  });
});

describe("previews", () => {
  test.each([
    { reaction: shield(), mean: 9 },
    { reaction: shield({ answer: "always" }), mean: 4 },
    { reaction: shield({ free: true }), mean: 4 },
    { reaction: shield({ when: "ally-damaged", answer: "always" }), by: "c", mean: 4 },
    { reaction: strike({ when: "attacked", answer: "always" }), mean: 9, rolls: [1, 10] },
  ])("odds with $reaction give $mean", ({ reaction, by = "a", mean, rolls = [10] }) => {
    const fight = new Brawl().hero("c", [0, 1], by === "c" && able(reaction)).facing(...(by === "a" ? [reaction] : []));
    const { combatants } = oddsOf(fight.knowledge(), attackOf("b", "a", { rolls: { attack: rolls } }));
    expect(combatants.find(({ id }) => id === "a")).toMatchObject({ hit: 1, mean });
  });

  test("a move names those that the viewer knows could react to it", () => {
    const fight = new Brawl().facing(strike());
    fight.play({ type: "assign", target: "b", controller: fight.bob.seat });
    const provoked = (member) => previewMove(fight.knowledge(member), "b", [3, 0]).provokes;
    expect([provoked(gm), provoked(fight.bob)]).toEqual([["a"], []]);
  });

  test("while the table waits, nothing can be done", () => {
    const fight = new Brawl().facing(strike());
    fight.play(step("b", [2, 0]));
    expect(rehearse(fight.knowledge(), { type: "endTurn" }).error.code).toBe("conflict");
    expect(turnOf(fight.knowledge(fight.ann), "a").refusal.error.message).toBe("The table is waiting for a to react.");
  });
});
