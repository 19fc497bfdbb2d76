import { squaresOf } from "../board/square.ts";
import { fieldOf } from "../engine/dispatch.ts";
import type { Passage } from "../engine/passage.ts";
import type { Play } from "../engine/play.ts";
import type { Loadout } from "../mechanics/loadout.ts";
import type { CommandOf } from "../protocol/commands.ts";
import { isHelper } from "../protocol/helper-seats.ts";
import { iconIn } from "../protocol/icons.ts";
import { isSameJson } from "../protocol/plain-json.ts";
import { type Refusal, refuse } from "../refusal.ts";
import type { Combatant, Level, Pools } from "../state/records.ts";
import { whoKnowsSquare } from "../visibility/audience.ts";

// What a player may do with a character of their own. Each refusal goes only by what that player can see.

/** They decide whose ally it is, or what the party sees of the map. */
const setByGm = ["side", "size", "playable", "darkvision", "light"] as const;

const onlyGm = (deed: string): Refusal => refuse("forbidden", `Only the GM can ${deed}.`);

function checkPicture({ settings }: Play, picture: string | null | undefined): Refusal | undefined {
  if (!picture) return undefined;
  if (!settings.playersEdit) return onlyGm("choose pictures at this table");
  return picture.startsWith("picture-") || iconIn(picture)
    ? undefined
    : refuse("invalid", '"picture" must be the id that its upload gave, or an icon such as "icon-wolf-head".');
}

/**
 * `playersAdd` allows any number, and `playersEdit` a first character. Each is an eye, so it starts on known ground
 * unless it has the GM's leave.
 */
export function checkOwnAdd(play: Play, seat: string, command: CommandOf<"add">): Refusal | undefined {
  const { playersAdd, playersEdit } = play.settings;
  if (isHelper(seat)) return onlyGm("add combatants for a helper");
  if (!playersAdd && !playersEdit) return onlyGm("add combatants at this table");
  if ((command.controller ?? seat) !== seat) return onlyGm("add combatants for others");
  if (command.darkvision || command.light) return onlyGm("give darkvision or a light");
  const badPicture = checkPicture(play, command.picture);
  if (badPicture) return badPicture;
  const own = play.combatants().find(({ controller, status }) => controller === seat && status !== "dead");
  if (own && !playersAdd) return onlyGm(`add another combatant while you play ${own.name}`);
  const squares = squaresOf({ at: command.at, size: command.size ?? 1 });
  const isKnown = squares.every((square) => play.senderSees(whoKnowsSquare(play.state, play.intent.scene, square)));
  return isKnown || play.scene.sight === "all" || play.intent.forced
    ? undefined
    : onlyGm("put a character on ground that the party has not seen");
}

export function checkOwnEdit(play: Play, before: Combatant, command: CommandOf<"edit">): Refusal | undefined {
  if (!play.settings.playersEdit) return onlyGm("edit combatants at this table");
  const field = setByGm.find((each) => ![undefined, fieldOf(before, each)].includes(fieldOf(command, each)));
  if (field) return onlyGm(`change "${field}"`);
  return command.picture === before.picture ? undefined : checkPicture(play, command.picture);
}

/** What has been lost or spent keeps its size until it is whole again, so that no run of edits wins any of it back. */
export function checkNoRefill(play: Play, before: Combatant, after: Loadout): Refusal | undefined {
  const [was, is] = [play.ruleset.poolsOf(before.sheet), play.ruleset.poolsOf(after.sheet)];
  const seeming = Object.entries(before.pools).map(([id, { value, max, apparent }]) => [
    id,
    apparent ?? { value, max },
  ]);
  const isHurt = before.status !== "up" || !isSameJson(Object.fromEntries(seeming), was);
  const resized = play.ruleset.pools.find(({ id }) => !isSameJson(was[id], is[id]));
  if (isHurt && resized) return onlyGm(`change ${before.name}'s ${resized.label} until it is fully healed`);

  for (const { id, name, uses } of before.items) {
    const item = after.items.find((each) => each.id === id) ?? after.items.find((each) => each.name === name);
    if (item && (item.uses ?? Infinity) > (uses ?? Infinity)) return onlyGm(`refill ${name}`);
  }
  for (const { id, name, max, refills, spent } of before.resources) {
    const resource = after.resources.find((each) => each.id === id);
    if (spent > 0 && (resource?.max !== max || resource.refills !== refills))
      return onlyGm(`change or remove ${name} until it has refilled`);
  }
  const recharging = before.abilities.find(
    ({ id }) =>
      before.recharging.some(({ ability }) => ability === id) && !after.abilities.some((each) => each.id === id),
  );
  return recharging && onlyGm(`remove ${recharging.name} until it has recharged`);
}

/** A player is not sent a vehicle's crew list, and cannot change who rides. */
export function withCrewOf({ ruleset: { crew } }: Play, before: Combatant, loadout: Loadout): Loadout {
  return crew ? { ...loadout, sheet: crew.with(loadout.sheet, [...crew.of(before.sheet)]) } : loadout;
}

/**
 * Resizes the pools of a character that seems unhurt. Silent damage is carried over exactly and nothing follows from
 * it, since a floor under it would heal, and a fall would reveal it.
 */
export function shiftPools(passage: Passage, was: Pools, is: Pools): void {
  for (const [id, pool] of Object.entries(passage.subject.pools)) {
    const [from, to] = [was[id], is[id]];
    if (!from || !to) continue;
    const shifted = ({ value, max }: Level): Level => ({
      value: value + to.value - from.value,
      max: max + to.max - from.max,
    });
    passage.setPool(id, { ...shifted(pool), ...(pool.apparent && { apparent: shifted(pool.apparent) }) });
  }
}
