import { type Command, type Refusal, refuse } from "@affray/shared/index";
import { isTriggered } from "@affray/shared/protocol/abilities";
import { isRefusal, recordOf } from "../connection/index.ts";
import { pick } from "./naming.ts";
import type { Player } from "./player.ts";

/** The question, if it is this player's to answer. The others read in the log whom they wait for. */
export function promptLines({ table: { view } }: Player): string[] {
  return Object.values(view.prompts).map(({ actor, ability, text }) => {
    const name = recordOf(view.combatants, actor)?.abilities?.find(({ id }) => id === ability)?.name;
    return `* ${text} Use ${name}? Type yes or no.`;
  });
}

export function respond(use: boolean): (player: Player) => Command | Refusal {
  return ({ table }) => {
    const [prompt, asked] = Object.entries(table.view.prompts)[0] ?? [];
    return asked ? { type: "respond", actor: asked.actor, use, prompt } : refuse("conflict", "Nobody is asking you.");
  };
}

export function answer({ actor }: Player, rest: string): Command | Refusal {
  if (isRefusal(actor)) return actor;
  const [, name = "", choice] = /^(.*?)\s*\b(ask|always|never)$/i.exec(rest) ?? [];
  if (!choice) return refuse("invalid", "End with ask, always or never, as in react shield always.");
  const reactions = (actor.abilities ?? []).filter((each) => isTriggered(each) && !each.free);
  const reaction = pick(name, reactions, "reaction");
  if (isRefusal(reaction)) return reaction;
  return { type: "answer", actor: actor.id, ability: reaction.id, answer: choice.toLowerCase() };
}
