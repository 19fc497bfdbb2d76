import { describe, expect, test } from "vitest";
import { seededDice } from "../dice/seeded-dice.ts";
import { Play } from "../engine/play.ts";
import { sideOf } from "../mechanics/sides.ts";
import { turnOf } from "../preview/rehearsal.ts";
import { rulesets } from "../rulesets/index.ts";
import { clockOf, promptOf, tableOf, whoseTurn } from "../state/state.ts";
import { Fight, gm } from "../testing/fight.ts";
import { playRandomFight } from "../testing/random-fight.ts";
import { unseenSquares } from "../visibility/covered-squares.ts";
import { setupOf } from "./forecast.ts";
import { optionsOf } from "./options.ts";
import { nextPlan } from "./turn.ts";

const seeds = [1, 2];

/** Each turn that some random fights come to, with a way to copy the table as it then stood. */
function turnsIn(ruleset) {
  const turns = [];
  for (const seed of seeds) {
    playRandomFight(ruleset, seed, 150, (send, { fight, players }) => {
      const { checkpoint, state } = fight;
      const actor = state.combatants.get(whoseTurn(clockOf(state)));
      const entries = [...fight.entries];
      const copy = () => {
        const table = Object.assign(new Fight(ruleset, {}, seed), { checkpoint, entries: [...entries] });
        for (const { name } of players) table.seat(name);
        return table;
      };
      const sender = players.find(({ seat }) => seat === actor?.controller) ?? gm;
      if (actor && !promptOf(state) && state.pause.size === 0) turns.push({ actor, sender, copy });
      send();
    });
  }
  return turns.filter((_, index) => index % 4 === 0);
}

/** Whether an aura that changes speed or actions is on a sheet which the member cannot read. */
function hasClosedAura(table, member) {
  const alters = ({ area, grants = [] }) => area && grants.some(({ to }) => to === "speed" || to === "actions");
  return [...table.state.combatants.values()].some(
    ({ id, abilities }) => abilities.some(alters) && !table.combatant(id, member)?.sheet,
  );
}

describe.each(rulesets)("in random fights of $name", (ruleset) => {
  const turns = turnsIn(ruleset);

  test("every listed option is accepted, and so is a move to a square that is said to be in reach", () => {
    let tried = 0;
    for (const { actor, sender, copy } of turns) {
      const { commands, reachable } = optionsOf(copy().knowledge(sender), actor.id);
      const [known, real] = [sender, gm].map((member) => turnOf(copy().knowledge(member), actor.id));
      const isUnforeseen = known?.speed !== real?.speed || known?.actions !== real?.actions;
      if (isUnforeseen && hasClosedAura(copy(), sender)) continue;
      const ends = [reachable[0], reachable.at(-1)].filter(Boolean);
      const moves = ends.map(([y, x]) => ({ type: "move", actor: actor.id, to: [x, y] }));
      for (const command of [...commands.map((option) => option.command), ...moves]) {
        const { error } = copy().send(command, sender);
        const isUnknowable = sender !== gm && error?.message === "That door is locked.";
        expect(isUnknowable ? undefined : error, JSON.stringify(command)).toBeUndefined();
        tried++;
      }
    }
    expect(tried).toBeGreaterThan(25);
  });

  test("autoplay is never refused, ends the turn once its prompts are answered, and is one undo", () => {
    expect(turns.length).toBeGreaterThan(5);
    for (const { actor, sender, copy } of turns) {
      const table = copy();
      const before = table.view();
      const clock = clockOf(table.state);
      table.play({ type: "autoplay", actor: actor.id }, sender);
      for (let prompt = promptOf(table.state); prompt; prompt = promptOf(table.state))
        table.play({ type: "respond", actor: prompt.actor, use: true });
      const after = clockOf(table.state);
      expect([after.round, after.current]).not.toEqual([clock.round, clock.current]);
      table.play({ type: "undo" });
      const { combatants, turn, round } = before;
      expect(table.view()).toMatchObject({ combatants, turn, round });
    }
  });

  test("its plan is the same whatever is hidden from its side, and whatever the dice will be", () => {
    let acted = 0;
    for (const { actor, copy } of turns) {
      const { state } = copy();
      const planOn = (combatants, seed) =>
        nextPlan(
          new Play(setupOf(ruleset, seededDice(seed)), { ...state, combatants }, gm),
          combatants.get(actor.id),
          new Set(),
        );
      const withOtherSecrets = (each) => {
        const pools = Object.entries(each.pools).map(([id, { value, max, apparent = { value, max } }]) => [
          id,
          { value: Math.min(value, 1), max, apparent },
        ]);
        const silent = { ...each, pools: Object.fromEntries(pools) };
        const isStranger = sideOf(each) !== sideOf(actor) && (!each.controller || each.controller !== actor.controller);
        if (!isStranger) return silent;
        const isEye = each.controller !== null || each.playable || each.light > 0;
        const mayMove = each.hidden && each.aboard === null && !(isEye && unseenSquares(state).length > 0);
        const closed = tableOf(state).settings.openSheets ? {} : { weapons: [], abilities: [] };
        return { ...silent, ...closed, ...(mayMove && { at: [actor.at[0] + actor.size, actor.at[1]] }) };
      };
      const step = planOn(state.combatants, 1);
      const others = new Map([...state.combatants].map(([id, each]) => [id, withOtherSecrets(each)]));
      expect(planOn(others, 2)).toEqual(step);
      if (step) acted++;
    }
    expect(acted).toBeGreaterThan(2);
  });
});
