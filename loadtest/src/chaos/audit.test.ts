import { refuse } from "@affray/shared/refusal";
import { rulesets } from "@affray/shared/rulesets/index";
import { gm } from "@affray/shared/visibility/audience";
import { expect, test } from "vitest";
import { sampleTable } from "../fuzz/samples.ts";
import { auditClient, auditJournal } from "./audit.ts";
import { countCloudStrikes } from "./cloud-strikes.ts";
import { addCoverage, auditCoverage } from "./coverage.ts";
import { Draw } from "./draw.ts";
import { cloudIn, giveReaction, nextCommand } from "./tactics.ts";

/** A fight with no server, and a bot that was told all of it. */
function played(ruleset, length, prepare = () => {}) {
  const [table, draw, answers] = [sampleTable(ruleset), new Draw(1), new Map()];
  const opening = table.checkpoint.state;
  prepare(table);
  for (let step = 0; step < length; step++)
    answers.set(`k${step}`, table.send({ ...nextCommand(table.view(), gm, draw), key: `k${step}` }));
  table.send({ type: "removeWalls", walls: [...table.checkpoint.state.walls.keys()] });
  const connection = { member: gm, view: table.view(), walls: new Map() };
  return {
    history: { ruleset, opening, entries: table.entries },
    bot: { name: "GM", table: connection, answers, heard: table.log(), joinedAt: 0 },
  };
}

function coverageOf(history) {
  const coverage = { promptsAnswered: 0, stepsUnderSight: 0 };
  addCoverage(coverage, history);
  return coverage;
}

test("a fight with no prompt, or none of the party's sight, is a finding", () => {
  const { history } = played(rulesets[0], 100, (table) => {
    table.takesAskAsAlways = true;
    table.send({ type: "editScene", sight: "all" });
  });
  expect(history.entries.some(({ command }) => command.type === "move")).toBe(true);
  expect(auditCoverage(coverageOf(history))).toEqual([
    expect.stringContaining("prompts"),
    expect.stringContaining("sight"),
  ]);
});

test.each(rulesets)("the bots meet clouds, prompts and sight in $id, and a sound fight has no findings", (ruleset) => {
  const { history, bot } = played(ruleset, 400, (table) => {
    table.send({ type: "editScene", sight: "party" });
    for (const id of Object.keys(table.view().combatants).slice(0, 2)) table.send(giveReaction(table.view(), id));
  });
  expect(Math.min(...Object.values(coverageOf(history)))).toBeGreaterThan(2);
  const { count, repeats } = countCloudStrikes(history.opening, history.entries);
  expect(count).toBeGreaterThan(10);
  expect([...repeats, ...auditJournal(history, [bot]), ...auditClient(history, bot)]).toEqual([]);
});

test.each([
  { harm: ({ history }) => history.entries.splice(0, 1), says: "k0 was acknowledged, and is not in the journal" },
  { harm: ({ history: { entries } }) => entries.push(entries[0]), says: "k0 is in the journal 2 times" },
  { harm: ({ history }) => history.entries.reverse(), says: "Place 1 of the journal" },
  { harm: ({ bot }) => bot.answers.set("k0", refuse("conflict", "No.")), says: "k0 was refused" },
  { harm: ({ bot }) => bot.answers.get("k0").time++, says: "k0 was answered with something other" },
  { harm: ({ bot }) => bot.heard.splice(2, 1), says: "where its log has entry 3" },
  { harm: ({ bot }) => bot.heard.push(bot.heard[0]), says: "where its log has nothing" },
  { harm: ({ bot }) => bot.table.view.round++, says: "state is not its view" },
  { harm: ({ bot }) => bot.table.walls.set("w", {}), says: "walls are not" },
])("it can find: $says", ({ harm, says }) => {
  const fight = played(rulesets[0], 20);
  harm(fight);
  const { history, bot } = fight;
  const findings = auditJournal(history, [bot]);
  expect((findings.length > 0 ? findings : auditClient(history, bot)).join("\n")).toContain(says);
});

test.each(rulesets)("it finds a cloud of $id that strikes again because a round's marks were lost", (ruleset) => {
  const table = sampleTable(ruleset);
  const opening = table.checkpoint.state;
  const [{ id, at }] = opening.combatants.values();
  const repeats = () => countCloudStrikes(opening, table.entries).repeats;
  table.send({ type: "start" });
  table.send({ type: "damage", profile: cloudIn(ruleset.id), at });
  table.send({ type: "place", target: id, at });
  expect(repeats()).toEqual([]);

  table.checkpoint.state.combatants.get(id).thisRound = [];
  table.send({ type: "place", target: id, at });
  expect(repeats()).toEqual([expect.stringContaining(`struck ${id} again in round 1`)]);
});
