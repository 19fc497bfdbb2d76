import { findPath } from "../board/paths.ts";
import { gap } from "../board/square.ts";
import { isRefusal } from "../refusal.ts";
import { terrainOf } from "../state/state.ts";

/** Plays a turn the plain way: swings at the nearest enemy with the first weapon that will, or else walks towards it. */
export function walkAndSwing(table, actor) {
  const isDone = (command) => !isRefusal(table.send({ actor, ...command }));
  for (let tries = 0; tries < 40; tries++) {
    const { state } = table;
    const self = state.combatants.get(actor);
    const foes = [...state.combatants.values()].filter(({ side, status }) => side !== self.side && status === "up");
    const [foe] = foes.sort((a, b) => gap(self, a, "equal") - gap(self, b, "equal"));
    if (!foe || self.status !== "up") break;
    if (self.weapons.some(({ id }) => isDone({ type: "attack", weapon: id, target: foe.id }))) continue;
    const way = (findPath(terrainOf(state, self.scene), self, foe.at) ?? []).slice(0, -1);
    const { ruleset } = table;
    const { settings } = state.table.get("table");
    const rangeOf = (weapon) =>
      ruleset.rangeOf(weapon, ruleset.parseProfile(weapon.profile, settings, self.sheet), settings);
    if (self.weapons.some((weapon) => gap(self, foe, settings.diagonals) <= rangeOf(weapon) && self.spent.attacks > 0))
      break;
    if (![1, 2, 3].some((steps) => way.length >= steps && isDone({ type: "move", path: way.slice(0, steps) }))) break;
  }
  isDone({ type: "endTurn" });
}

/** A sample's party against a copy of itself on an open board. Says whether autoplay's half won. */
export function winsMirrorMatch(table, isOnLeft) {
  const party = table.ruleset.sample.commands.filter(({ type, playable }) => type === "add" && playable);
  for (const side of ["autoplay", "bot"]) {
    const x = (side === "autoplay") === isOnLeft ? 10 : 20;
    for (const [index, { id, ...member }] of party.entries())
      table.send({ ...member, id: `${side}-${id}`, side, playable: false, at: [x, 10 + 3 * index] });
  }
  table.takesAskAsAlways = true;
  table.send({ type: "start" });
  const isUp = (side) =>
    [...table.state.combatants.values()].some((each) => each.side === side && each.status === "up");
  for (
    let { turn, round } = table.view();
    isUp("autoplay") && isUp("bot") && round <= 50;
    { turn, round } = table.view()
  ) {
    if (turn.startsWith("bot")) walkAndSwing(table, turn);
    else table.send({ type: "autoplay", actor: turn });
  }
  return isUp("autoplay") && !isUp("bot");
}
