import { rule } from "../engine/command-rule.ts";
import type { Passage } from "../engine/passage.ts";
import { limits } from "../limits.ts";
import { crewOf, disembark, findCrew, seatCrew } from "../mechanics/crew.ts";
import { readLoadout } from "../mechanics/loadout.ts";
import { checkFree } from "../mechanics/occupancy.ts";
import { restocked } from "../mechanics/resources.ts";
import { leaveOrder } from "../mechanics/turn-clock.ts";
import { joinOrder } from "../mechanics/turn-order.ts";
import { commandSchemas } from "../protocol/commands.ts";
import { isSameJson } from "../protocol/plain-json.ts";
import { foremost, isRefusal, refuse } from "../refusal.ts";
import { type Combatant, type Level, nothingSpent, type Pools } from "../state/records.ts";
import { nextOrdinal } from "../state/state.ts";
import { gmOnly, whoReadsSheet } from "../visibility/audience.ts";
import { checkSeat } from "./control.ts";
import { announceOwnEdit } from "./edit-wording.ts";
import { checkNoRefill, checkOwnAdd, checkOwnEdit, shiftPools, withCrewOf } from "./ownership.ts";

export const tooManyCombatants = refuse("too-large", `A table may have at most ${limits.combatants} combatants.`);

const add = rule(commandSchemas.add, {
  who: "players",
  // A player who could choose an id could find out which ones are taken by hidden combatants.
  gmFields: ["id", "hidden", "playable"],
  run(play, command) {
    const { sender } = play.intent;
    const controller = command.controller ?? (sender.role === "player" ? sender.seat : null);
    const forbidden = sender.role === "player" ? checkOwnAdd(play, sender.seat, command) : undefined;
    if (forbidden) return forbidden;
    if (play.state.combatants.size >= limits.combatants) return tooManyCombatants;
    const loadout = readLoadout(play.ruleset, play.settings, command);
    const noSeat = checkSeat(play, controller);
    if (isRefusal(loadout)) return foremost(loadout, noSeat);
    const combatant: Combatant = {
      id: command.id ?? play.newId(),
      ordinal: nextOrdinal(play.state.combatants),
      scene: play.intent.scene,
      name: command.name,
      side: command.side ?? "",
      at: command.at,
      size: command.size ?? 1,
      picture: command.picture ?? null,
      darkvision: command.darkvision ?? 0,
      light: command.light ?? 0,
      notes: command.notes ?? "",
      tactics: command.tactics ?? null,
      hidden: command.hidden ?? false,
      studied: false,
      playable: command.playable ?? false,
      controller,
      aboard: null,
      ...loadout,
      resources: restocked(loadout.resources, []),
      recharging: [],
      reacted: false,
      lastHit: null,
      hurtBy: [],
      inVain: [],
      pools: play.ruleset.poolsOf(loadout.sheet),
      status: "up",
      conditions: [],
      spent: nothingSpent,
      thisRound: [],
      marks: [],
    };
    const crew = findCrew(play, combatant);
    const sharers = [combatant.id, ...(play.ruleset.crew?.of(loadout.sheet) ?? [])];
    const refusal = foremost(crew, noSeat, checkFree(play, combatant, sharers));
    if (refusal) return refusal;
    if (play.state.combatants.has(combatant.id)) return refuse("conflict", `The id "${combatant.id}" is taken.`);

    play.draft.put("combatants", combatant);
    seatCrew(play, combatant, []);
    if (combatant.light > 0) play.lookout.look();
    play.announce(`${combatant.name} joins the table`, play.whoSees(combatant));
    if (play.inFight) joinOrder(play, combatant);
  },
});

const edit = rule(commandSchemas.edit, {
  who: "players",
  run(play, command) {
    const { sender } = play.intent;
    const isOwn = sender.role === "player";
    const before = play.findActor(command.target);
    if (isRefusal(before)) return before;
    const forbidden = isOwn && checkOwnEdit(play, before, command);
    if (forbidden) return forbidden;
    const { name = before.name, side = before.side, size = before.size, playable = before.playable } = command;
    const { sheet = before.sheet, weapons = before.weapons, items = before.items, picture = before.picture } = command;
    const { abilities = before.abilities, resources = before.resources, notes = before.notes } = command;
    const given = readLoadout(play.ruleset, play.settings, { sheet, weapons, items, abilities, resources });
    if (isRefusal(given)) return given;
    const loadout = isOwn ? withCrewOf(play, before, given) : given;
    const [was, is] = [play.ruleset.poolsOf(before.sheet), play.ruleset.poolsOf(loadout.sheet)];
    if (!isSameJson(Object.keys(was), Object.keys(is))) {
      return refuse("invalid", `That sheet has other pools than ${before.name}'s. Add it as a new combatant.`);
    }
    const refill = isOwn && checkNoRefill(play, before, loadout);
    if (refill) return refill;
    const crew = isOwn ? [] : findCrew(play, { id: before.id, sheet: loadout.sheet });
    if (isRefusal(crew)) return crew;
    const except = [before, ...crew].map(({ id }) => id);
    const blocked = size > before.size ? checkFree(play, { at: before.at, size }, except) : undefined;
    if (blocked) return blocked;

    const formerCrew = crewOf(play, before);
    const after = play.update(before, {
      name,
      side,
      size,
      playable,
      picture,
      notes,
      tactics: command.tactics === undefined ? before.tactics : command.tactics,
      darkvision: command.darkvision ?? before.darkvision,
      light: command.light ?? before.light,
      ...loadout,
      resources: restocked(loadout.resources, before.resources),
      recharging: before.recharging.filter(({ ability }) => abilities.some(({ id }) => id === ability)),
    });
    seatCrew(play, after, formerCrew);
    if (!isSameJson(was, is)) (isOwn ? shiftPools : resizePools)(play.passage(after, "New sheet"), was, is);
    if (isOwn) announceOwnEdit(play, sender.name, before, after);
    else play.announce(`The GM edits ${name}`, whoReadsSheet(play.state, after));
  },
});

/** A new sheet keeps the damage already taken. */
function resizePools(passage: Passage, was: Pools, is: Pools): void {
  for (const [id, pool] of Object.entries(passage.subject.pools)) {
    const [from, to] = [was[id], is[id]];
    if (!from || !to) continue;
    const resized = (level: Level): Level => {
      const max = Math.max(Math.min(1, to.max), level.max + to.max - from.max);
      return { max, value: Math.min(max, Math.max(Math.min(0, level.value), level.value + to.value - from.value)) };
    };
    passage.setPool(id, { ...resized(pool), ...(pool.apparent && { apparent: resized(pool.apparent) }) });
  }
  passage.play.ruleset.settle(passage);
}

const remove = rule(commandSchemas.remove, {
  who: "gm",
  run(play, command) {
    const target = play.find(command.target);
    if (isRefusal(target)) return target;
    play.announce(`${target.name} leaves the table`, play.whoSees(target));
    disembark(play, target);
    for (const member of crewOf(play, target)) play.update(member, { aboard: null });
    play.draft.drop("combatants", target.id);
    leaveOrder(play, target);
  },
});

const hide = rule(commandSchemas.hide, {
  who: "gm",
  run(play, command) {
    const target = play.find(command.target);
    if (isRefusal(target)) return target;
    play.announce(`${target.name} is out of sight`, play.whoSees(target));
    play.update(target, { hidden: true });
  },
});

const reveal = rule(commandSchemas.reveal, {
  who: "gm",
  run(play, command) {
    const target = play.find(command.target);
    if (isRefusal(target)) return target;
    play.update(target, { hidden: false });
    play.lookout.look();
    play.announce(`${target.name} is revealed`, play.whoSees(target));
    if (!command.keepSecrets) play.ruleset.reveal?.(play.passage(target, "Revealed"));
  },
});

const study = rule(commandSchemas.study, {
  who: "gm",
  run(play, { target: id, known }) {
    const target = play.find(id);
    if (isRefusal(target)) return target;
    play.update(target, { studied: known });
    const visibility = known || target.studied ? play.whoSees(target) : gmOnly;
    play.announce(`${target.name}'s defences are ${known ? "now" : "no longer"} known`, visibility);
  },
});

export const combatantRules = [add, edit, remove, hide, reveal, study];
