import type { Square } from "@affray/shared/board/square";
import { abilitySchema } from "@affray/shared/protocol/abilities";
import type { Member } from "@affray/shared/protocol/calls";
import type { CoreCommand } from "@affray/shared/protocol/commands";
import type { View } from "@affray/shared/protocol/view";
import { rulesets } from "@affray/shared/rulesets/index";
import type { Draw } from "./draw.ts";

/** A harmful cloud that is wide and lasts, so that combatants keep meeting it. */
export function cloudIn(game: string): string {
  return game === "crimson-blues" ? "NDM | AOE-SR/MD (1 DR-DMG)" : "1 fire | burst 4, lingers 3";
}

/** The samples' own reactions seldom come up by chance. This one asks at the start of each of its owner's turns. */
export function giveReaction({ combatants }: View, target: string): CoreCommand {
  const reaction = { id: "rally", name: "Rally", when: "turn-starts", range: 0, do: [{ heal: "1d4" }] };
  return { type: "edit", target, abilities: [...(combatants[target]?.abilities ?? []), abilitySchema.parse(reaction)] };
}

/** What a member might send next in a sample fight. It keeps the fight going for ever, in and out of clouds. */
export function nextCommand(view: View, member: Member, draw: Draw): CoreCommand {
  const combatants = Object.entries(view.combatants).map(([id, combatant]) => ({ ...combatant, id }));
  const someone = draw.pick(combatants);
  const near = ([x, y]: Square): Square => [Math.max(0, x + draw.number(-2, 2)), Math.max(0, y + draw.number(-2, 2))];
  const actor = combatants.find(({ id }) => id === view.turn);
  const isGm = member.role === "gm";
  const [prompt, asked] = Object.entries(view.prompts)[0] ?? [];
  // Sometimes a prompt is left standing, so that faults and other commands meet one.
  if (asked && draw.chance(70)) return { type: "respond", actor: asked.actor, use: draw.chance(60), prompt };
  const mayAct = isGm ? draw.chance(50) : member.role === "player" && actor?.controller === member.seat;

  if (actor && mayAct) {
    const weapon = actor.weapons?.length ? draw.pick(actor.weapons).id : "none";
    return draw.pick<CoreCommand>([
      { type: "move", actor: actor.id, to: near(actor.at) },
      { type: "attack", actor: actor.id, weapon, target: someone.id },
      { type: "endTurn", actor: actor.id },
    ]);
  }
  if (!isGm)
    return draw.chance(50) ? { type: "roll", dice: "2d6", secret: draw.chance(50) } : { type: "chat", text: "Hm" };

  if (view.round === 0) return { type: "start" };
  const fallen = combatants.find(({ status }) => status !== "up");
  if (fallen && draw.chance(50)) {
    const tracks = rulesets.find(({ id }) => id === view.ruleset)?.pools.filter(({ within }) => within) ?? [];
    const pools = Object.entries(fallen.pools ?? {}).map(([pool, { max }]) => [
      pool,
      tracks.some(({ id }) => id === pool) ? 0 : max,
    ]);
    return { type: "set", target: fallen.id, pools: Object.fromEntries(pools), status: "up" };
  }
  if (Object.keys(view.areas).length < 3 && draw.chance(50))
    return { type: "damage", profile: cloudIn(view.ruleset), at: near(someone.at) };
  return draw.pick<CoreCommand>([
    { type: "place", target: someone.id, at: near(someone.at) },
    { type: "place", target: someone.id, at: near(draw.pick(combatants).at) },
    { type: "heal", target: someone.id, amount: "2d6" },
    { type: "condition", target: someone.id, name: Object.keys(someone.conditions)[0] ?? "prone", remove: true },
    { type: someone.hidden || someone.controller ? "reveal" : "hide", target: someone.id },
    { type: "wall", id: "screen", from: someone.at, to: near(someone.at) },
    { type: "removeWalls", walls: ["screen"] },
    { type: "undo" },
    { type: "redo" },
  ]);
}
