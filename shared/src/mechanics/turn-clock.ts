import type { Play } from "../engine/play.ts";
import { type Combatant, noClock, nothingSpent, type Slot, type Timer } from "../state/records.ts";
import { whoseTurn } from "../state/state.ts";
import { endCloud, returnAllowances, standInClouds } from "./clouds.ts";
import { countEndedTurn, runEachTurn, tickBeforeExpiry, wearOff } from "./condition-clock.ts";
import { causeOf, endConditions } from "./conditions.ts";
import { forgetHit, forgetThePast } from "./recent-past.ts";
import { refill } from "./resources.ts";
import { countingSlots, slotOf } from "./turn-order.ts";

export function startFight(play: Play, slots: Slot[], orderedByHand: boolean): void {
  play.draft.put("clock", { id: "clock", round: 1, slots, current: null, orderedByHand });
  returnAllowances(play, play.combatants());
  regainReactions(play, play.combatants());
  for (const combatant of play.combatants()) forgetHit(play, combatant);
  // What began in free play counts as begun in the first turn, whose start takes this extra round off again.
  retime(play, ({ rounds }) => ({ rounds: rounds + 1, slot: slots[0]?.id ?? null }));
  passTurn(play);
}

export function finishFight(play: Play): void {
  play.draft.put("clock", noClock);
  retime(play, ({ rounds }) => ({ rounds, slot: null }));
  for (const combatant of play.combatants()) {
    play.update(combatant, { spent: nothingSpent, recharging: [], reacted: false, inVain: [] });
    forgetThePast(play, combatant);
    refill(play, combatant, "fight");
  }
}

export function endTurn(play: Play): void {
  const combatant = combatantOf(play, whoseTurn(play.clock));
  if (combatant) {
    if (combatant.status !== "dead") play.ruleset.endTurn?.(play, combatant);
    wearOff(play, combatant);
    play.reactions.toTurn(play.current(combatant), "turn-ends");
    countEndedTurn(play, combatant);
    play.update(combatant, { spent: nothingSpent });
    forgetThePast(play, combatant);
  }
  play.report.endTurn();
  passTurn(play);
}

/** Empties a combatant's slot. The slot stays, so that what began in its turn still ends on time. */
export function leaveOrder(play: Play, combatant: Combatant): void {
  const { clock } = play;
  const left = slotOf(clock, combatant);
  if (!left) return;
  const slots = clock.slots.map((slot) => (slot === left ? { ...slot, combatant: null } : slot));
  play.draft.put("clock", { ...clock, slots });
  if (play.state.combatants.has(combatant.id)) play.update(combatant, { spent: nothingSpent });
  if (left.id === clock.current) passTurn(play);
}

/** Moves on to the next living combatant, letting time pass over the dead and the departed. */
export function passTurn(play: Play): void {
  const isAlive = (id: string | null): boolean => (combatantOf(play, id)?.status ?? "dead") !== "dead";
  do {
    if (play.clock.slots.every(({ turn }) => turn === "taken")) beginRound(play);
    const { clock } = play;
    const next = clock.slots.find(({ turn }) => turn !== "taken");
    if (!next) return;
    const slots = clock.slots.map((slot): Slot => (slot === next ? { ...slot, turn: "taken" } : slot));
    play.draft.put("clock", { ...clock, slots, current: next.id });
    if (next.turn === "waiting") beginTurn(play, next);
  } while (!isAlive(whoseTurn(play.clock)) && play.clock.slots.some(({ combatant }) => isAlive(combatant)));
  const combatant = combatantOf(play, whoseTurn(play.clock));
  if (combatant) play.mention(`${combatant.name}'s turn`, play.whoSees(combatant));
}

function combatantOf(play: Play, id: string | null): Combatant | undefined {
  return id === null ? undefined : play.state.combatants.get(id);
}

function beginRound(play: Play): void {
  const { clock } = play;
  const counting = countingSlots(play);
  const slots = clock.slots
    .filter(({ id, combatant }) => combatant !== null || id === clock.current || counting.has(id))
    .map((slot): Slot => ({ ...slot, turn: "waiting" }));
  play.draft.put("clock", { ...clock, round: clock.round + 1, slots });
  returnAllowances(play, play.combatants());
  regainReactions(
    play,
    play.combatants().filter((each) => each.reacted && !slotOf(clock, each)),
  );
  play.mention(`Round ${play.clock.round}`, "everyone");
}

function beginTurn(play: Play, slot: Slot): void {
  expireEffects(play, slot);
  const combatant = combatantOf(play, slot.combatant);
  if (!combatant || combatant.status === "dead") return;
  regainReactions(play, [combatant]);
  forgetHit(play, combatant);
  refill(play, combatant, "turn");
  play.ruleset.startTurn?.(play, play.current(combatant));
  runEachTurn(play, combatant);
  standInClouds(play, play.current(combatant));
  play.reactions.toTurn(play.current(combatant), "turn-starts");
}

function regainReactions(play: Play, combatants: readonly Combatant[]): void {
  for (const combatant of combatants) if (combatant.reacted) play.update(combatant, { reacted: false });
}

function expireEffects(play: Play, { id }: Slot): void {
  retime(play, (timer) => (timer.slot === id ? { ...timer, rounds: timer.rounds - 1 } : timer));
  for (const cloud of play.clouds()) if (cloud.timer.rounds <= 0) endCloud(play, cloud);
  for (const combatant of timedCombatants(play)) {
    for (const condition of combatant.conditions.filter(({ timer }) => timer && timer.rounds <= 0)) {
      const passage = play.passage(combatant, causeOf(condition));
      if (passage.subject.status !== "dead") tickBeforeExpiry(passage, condition);
      if (passage.subject.status !== "dead") play.ruleset.expire?.(passage, condition);
      endConditions(passage, (each) => each.instance === condition.instance, "its time is up");
    }
    const recharging = combatant.recharging.filter(({ timer }) => timer.rounds > 0);
    if (recharging.length < combatant.recharging.length) play.update(combatant, { recharging });
  }
}

function timedCombatants(play: Play): Combatant[] {
  return play
    .combatants()
    .filter(({ conditions, recharging }) => recharging.length > 0 || conditions.some(({ timer }) => timer));
}

function retime(play: Play, change: (timer: Timer) => Timer): void {
  function retimed<Timed extends { timer: Timer | null }>(timed: Timed): Timed {
    const timer = timed.timer && change(timed.timer);
    return timer === timed.timer ? timed : { ...timed, timer };
  }
  for (const cloud of play.clouds()) {
    const changed = retimed(cloud);
    if (changed !== cloud) play.draft.put("clouds", changed);
  }
  for (const combatant of timedCombatants(play)) {
    const conditions = combatant.conditions.map(retimed);
    if (conditions.some((each, index) => each !== combatant.conditions[index])) play.update(combatant, { conditions });
    if (combatant.recharging.length > 0) play.update(combatant, { recharging: combatant.recharging.map(retimed) });
  }
}
