import { rule } from "../engine/command-rule.ts";
import { commandSchemas } from "../protocol/commands.ts";
import { isRefusal, refuse } from "../refusal.ts";
import { both, whoControls } from "../visibility/audience.ts";

const phrases = { ask: "asks before using", always: "always uses", never: "never uses" };

export const answerRule = rule(commandSchemas.answer, {
  who: "players",
  outOfGame: true,
  run(play, { actor: id, ability: meant, answer }) {
    const actor = play.findActor(id);
    if (isRefusal(actor)) return actor;
    const ability = actor.abilities.find((each) => each.id === meant);
    if (!ability) return refuse("not-found", `${actor.name} has no such ability.`);
    if (!ability.when) return refuse("invalid", `${ability.name} is not a reaction.`);
    play.update(actor, { abilities: actor.abilities.map((each) => (each === ability ? { ...each, answer } : each)) });
    const words = ability.free
      ? `${ability.name} is free, and always runs`
      : `${actor.name} ${phrases[answer]} ${ability.name}`;
    play.announce(words, both(play.whoSees(actor), whoControls(actor)));
  },
});
