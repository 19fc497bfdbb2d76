import fc from "fast-check";
import { marked } from "marked";
import { describe, expect, test } from "vitest";
import { aggravated } from "../rulesets/aggravated/index.ts";
import { rulesets } from "../rulesets/index.ts";
import { vitality } from "../rulesets/vitality/index.ts";
import { wawn } from "../rulesets/wawn/index.ts";
import { armed, Fight, gm, spectator } from "../testing/fight.ts";
import { playRandomFight } from "../testing/random-fight.ts";
import { fightsIn } from "./fights.ts";
import { recapOf } from "./recap.ts";
import { Timeline } from "./timeline.ts";
import { formatFall, formatRecap } from "./wording.ts";

function timelineOf(fight, member = gm) {
  return new Timeline({ view: new Fight(fight.ruleset).view(member), walls: [] }, fight.log(member));
}

const wholeRecap = (fight, member = gm) => recapOf(timelineOf(fight, member), { first: 1, last: Infinity });
const figuresOf = ({ tallies }) =>
  tallies.map(({ name, dealt, taken, healed, criticals, downed }) => [
    name,
    dealt.amount,
    taken.amount,
    healed,
    criticals,
    downed,
  ]);

function duel() {
  const fight = new Fight(aggravated);
  fight.add("Vera", [0, 0], { health: 20, ac: 10 }, armed("5 slashing"));
  fight.add("Hound", [1, 0], { health: 10, ac: 10 }, armed("3 slashing"));
  return fight;
}

const hit = (fight, actor, target) => fight.attack(actor, target, { attack: [15] }, { force: true });

test.each(rulesets)("a timeline of $id gives back each view that its viewer had, in any order", (ruleset) => {
  const seen = [new Map(), new Map(), new Map()];
  const viewersOf = (players) => [gm, players[0], spectator];
  const { fight, players } = playRandomFight(ruleset, 4, 300, (send, table) => {
    send();
    for (const [index, member] of viewersOf(table.players).entries()) {
      const { view, walls } = table.fight.knowledge(member);
      seen[index].set(view.seq, { view, walls });
    }
  });
  for (const [index, member] of viewersOf(players).entries()) {
    const timeline = timelineOf(fight, member);
    const moments = [...seen[index]];
    expect(moments.length).toBeGreaterThan(60);
    const [shuffled] = fc.sample(fc.shuffledSubarray(moments, { minLength: moments.length }), { seed: 1, numRuns: 1 });
    for (const [seq, moment] of shuffled) expect(timeline.at(seq)).toEqual(moment);
  }
});

describe("fights", () => {
  const commands = {
    start: { type: "start", order: ["Vera"] },
    pause: { type: "pause", paused: true },
    again: { type: "batch", commands: [{ type: "finish" }, { type: "start" }] },
  };
  test.each([
    { played: "", fights: [] },
    {
      played: "start endTurn finish start",
      fights: [
        [3, 5, 2, true],
        [6, 6, 1, false],
      ],
    },
    { played: "start pause undo", fights: [] },
    { played: "start undo redo finish", fights: [[3, 6, 1, true]] },
    { played: "start finish undo endTurn endTurn undo", fights: [[3, 8, 2, false]] },
    {
      played: "start endTurn again",
      fights: [
        [3, 4, 2, true],
        [5, 5, 1, false],
      ],
    },
  ])("in: $played", ({ played, fights }) => {
    const fight = duel();
    for (const type of played.split(" ").filter(Boolean)) fight.play(commands[type] ?? { type });
    expect(fightsIn(timelineOf(fight)).map(({ first, last, rounds, isOver }) => [first, last, rounds, isOver])).toEqual(
      fights,
    );
  });
});

describe("a recap", () => {
  test("counts its own fight, and nothing that stands undone", () => {
    const fight = duel();
    fight.damage("Vera", "2 fire");
    fight.start("Vera", "Hound");
    hit(fight, "Hound", "Vera");
    hit(fight, "Hound", "Vera");
    fight.play({ type: "undo" });
    hit(fight, "Vera", "Hound");
    fight.play({ type: "undo" });
    fight.play({ type: "redo" });
    fight.play({ type: "heal", target: "Vera", amount: 1 });
    hit(fight, "Vera", "Hound");
    const timeline = timelineOf(fight);
    const recap = recapOf(timeline, fightsIn(timeline)[0]);
    expect(figuresOf(recap)).toEqual([
      ["Vera", 10, 3, 1, 0, 1],
      ["Hound", 3, 10, 0, 0, 0],
    ]);
    expect(recap.falls.map(formatFall)).toEqual(["Round 1: Vera downed Hound (Weapon)"]);
  });

  test("gives a critical to the attacker, and keeps apart what the game does", () => {
    const fight = new Fight(vitality);
    fight.add("Vera", [0, 0], vitality.typical.sheet, armed("4 slashing", { bonus: 10 }));
    fight.add("Hound", [1, 0], { ...vitality.typical.sheet, ac: 5 });
    const { text } = fight.attack("Vera", "Hound", { attack: [20], confirm: [20] });
    expect(text).toContain("critical");
    expect(wholeRecap(fight).tallies.map(({ name, criticals }) => [name, criticals])).toEqual([
      ["Vera", 1],
      ["Hound", 0],
    ]);
    const apart = new Map([["CHP", 3]]);
    const tally = { ...wholeRecap(fight).tallies[0], dealt: { amount: 14, apart } };
    expect(formatRecap("T", { tallies: [tally], falls: [], spending: [] })).toContain(
      "| Vera | 14 + 3 CHP | 0 | 0 | 1 | 0 |",
    );
  });

  test("does not tell a player who struck from hiding", () => {
    const fight = duel();
    fight.play({ type: "hide", target: "Vera" });
    for (const _ of [1, 2]) hit(fight, "Vera", "Hound");
    expect(figuresOf(wholeRecap(fight))[0]).toEqual(["Vera", 10, 0, 0, 0, 1]);
    expect(figuresOf(wholeRecap(fight, spectator))).toEqual([["Hound", 0, 10, 0, 0, 0]]);
    expect(formatRecap("T", wholeRecap(fight, spectator))).not.toContain("Vera");
  });
});

test("in Markdown, whatever is in a name stays text", () => {
  const bits = [
    "|",
    "\\",
    "*",
    "**",
    "_",
    "`",
    "~~",
    "<b>",
    "&amp;",
    "[a](b)",
    "![",
    "# ",
    "- ",
    "1. ",
    "\n",
    " ",
    "x",
  ];
  const names = fc.array(fc.constantFrom(...bits, "http://a.example", "www.a.example", "a@b.example"), {
    minLength: 1,
  });
  const harm = { amount: 1, apart: new Map() };
  const tagsIn = (html) => html.match(/<[^>]*>/g);
  const render = (name) => {
    const tallies = [{ name, dealt: harm, taken: harm, healed: 0, criticals: 0, downed: 0 }];
    return marked.parse(
      formatRecap(name, { tallies, falls: [{ round: 0, name, status: "down", by: name, cause: name }], spending: [] }),
    );
  };
  fc.assert(
    fc.property(
      names.map((parts) => parts.join("")).filter((name) => name.trim()),
      (name) => {
        const html = render(name);
        expect(tagsIn(html)).toEqual(tagsIn(render("Vera")));
        const asHtml = name
          .replace(/\s+/g, " ")
          .trim()
          .replaceAll("&", "&amp;")
          .replaceAll("<", "&lt;")
          .replaceAll(">", "&gt;");
        expect(html.replaceAll("\u2060", "")).toContain(`<td>${asHtml}</td>`);
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});

test("silent damage is in nobody else's recap until it is revealed, and then once in everyone's", () => {
  const fight = new Fight(wawn);
  fight.add("Corvin", [0, 0], { health: 40, psyche: 10 });
  const taken = () => [gm, spectator].map((member) => wholeRecap(fight, member).tallies[0].taken.amount);
  fight.play({ type: "damage", target: "Corvin", profile: "4 fire" });
  fight.play({ type: "damage", target: "Corvin", profile: "15 cold + 2 psychic | silent" });
  expect(taken()).toEqual([21, 4]);
  fight.play({ type: "reveal", target: "Corvin" });
  expect(taken()).toEqual([21, 21]);
  fight.play({ type: "undo" });
  expect(taken()).toEqual([21, 4]);
  fight.play({ type: "damage", target: "Corvin", profile: "25 fire" });
  expect(taken()).toEqual([46, 46]);
});

test("a timeline that opens part of the way through gives the same moments, fights and recap from there", () => {
  const whole = timelineOf(playRandomFight(aggravated, 4, 200, (send) => send()).fight);
  const property = fc.property(fc.nat(whole.end), fc.array(fc.nat(whole.end)), (start, seqs) => {
    const { view, walls } = whole.at(start);
    const opening = { view, walls: Array.from(walls, ([id, wall]) => ({ id, ...wall })) };
    const rest = new Timeline(opening, whole.entries.slice(start));
    for (const seq of seqs) expect(rest.at(seq)).toEqual(whole.at(Math.max(seq, start)));
    expect([rest.end, rest.entry(whole.end + 1), rest.entry(start + 1)]).toEqual([
      whole.end,
      undefined,
      whole.entry(start + 1),
    ]);
    const span = { first: start + 1, last: whole.end };
    expect(recapOf(rest, span)).toEqual(recapOf(whole, span));
    if (view.round > 0) expect(fightsIn(rest)[0].first).toBe(start + 1);
  });
  fc.assert(property, { seed: 3, numRuns: 25 });
});
