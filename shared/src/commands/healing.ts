import { readAmount } from "../dice/expression.ts";
import { rule } from "../engine/command-rule.ts";
import type { Play } from "../engine/play.ts";
import { checkActions, checkCanAct, costOf, spend } from "../mechanics/actions.ts";
import { aimAt, fallShort, findLine } from "../mechanics/aim.ts";
import { checkPool, mend } from "../mechanics/healing.ts";
import { forgetThePast } from "../mechanics/recent-past.ts";
import { refill } from "../mechanics/resources.ts";
import { runSteps } from "../mechanics/steps.ts";
import { type CommandOf, commandSchemas } from "../protocol/commands.ts";
import { isRefusal, type Refusal, refuse } from "../refusal.ts";
import { either, isPartys } from "../visibility/audience.ts";
import { guarded, say } from "../visibility/report.ts";

const heal = rule(commandSchemas.heal, {
  who: "players",
  gmFields: ["amount", "pool", "magical", "restoration"],
  run(play, command) {
    const { actor, item, amount, pool, magical = false, restoration = false } = command;
    if (actor !== undefined && item !== undefined && amount === undefined) return useItem(play, command, actor);
    if (amount === undefined || item !== undefined) {
      return refuse("invalid", 'Healing needs either an "amount", or an "actor" and its "item".');
    }
    if (play.intent.sender.role !== "gm") return refuse("forbidden", "Players heal with an item or an ability.");
    const dice = readAmount(amount);
    if (isRefusal(dice)) return dice;
    const target = play.find(command.target);
    if (isRefusal(target)) return target;
    const refusal = pool === undefined ? undefined : checkPool(target.pools, pool);
    if (refusal) return refusal;
    play.announce(`${target.name} is ${target.status === "dead" ? "past healing" : "healed"}`, play.whoSees(target), {
      focus: target.id,
    });
    mend(play.passage(target, "Healing"), { heal: amount, pool, magical, restoration });
  },
});

function useItem(play: Play, command: CommandOf<"heal">, actorId: string): Refusal | undefined {
  const actor = play.findActor(actorId);
  if (isRefusal(actor)) return actor;
  const item = actor.items.find(({ id }) => id === command.item);
  if (!item) return refuse("not-found", `${actor.name} has no such item.`);
  const target = play.find(command.target);
  if (isRefusal(target)) return target;
  const { name, amount, range, pool, uses, magical, restoration } = item;
  const actions = costOf(play, actor, item.actions);
  if (pool !== undefined && !Object.hasOwn(target.pools, pool))
    return refuse("invalid", `${name} cannot help ${target.name}.`);
  const refusal =
    checkCanAct(play, actor) ??
    (uses === 0 ? refuse("cannot-act", `${name} is used up.`) : checkActions(play, actor, actions));
  if (refusal) return refusal;
  const line = findLine(play, actor, aimAt(target), { range, line: "effect" });
  if (isRefusal(line)) return line;
  if (line.stop) return fallShort(play, actor, actions);

  spend(play, actor, { actions });
  if (uses !== undefined) {
    play.update(actor, { items: actor.items.map((each) => (each === item ? { ...item, uses: uses - 1 } : each)) });
  }
  const words = say`${play.nameOf(actor, "Someone")} heals ${play.nameOf(target)}`;
  play.announce(words, either(play.whoSees(actor), play.whoSees(target)), { actor, focus: target.id });
  const title = guarded(play.whoSees(actor), name, "Healing");
  const use = { name, user: actor.id, cause: { title, source: actor.id, secret: false }, tags: [], reach: range };
  runSteps(play, [{ heal: amount, pool, magical, restoration }], use, [target]);
}

const rest = rule(commandSchemas.rest, {
  who: "gm",
  run(play, { length, target: id, party }) {
    if (party && id !== undefined) return refuse("invalid", 'A rest is for either a "target" or the "party".');
    const target = id === undefined ? undefined : play.find(id);
    if (isRefusal(target)) return target;
    const resting = target ? [target] : play.combatants().filter((each) => !party || isPartys(each));
    if (party && resting.length === 0) {
      return refuse("conflict", "Nobody here is a player's or a free character. Select those who rest.");
    }
    play.announce(
      `${target?.name ?? (party ? "The party" : "Everyone")} takes a ${length} rest`,
      target ? play.whoSees(target) : play.whoSeesScene,
    );
    for (const combatant of resting) {
      if (combatant.status === "dead") continue;
      play.ruleset.rest(play.passage(combatant, `A ${length} rest`), length);
      refill(play, combatant, "short", length);
      forgetThePast(play, combatant);
      if (combatant.recharging.length > 0) play.update(combatant, { recharging: [] });
    }
  },
});

export const healingRules = [heal, rest];
