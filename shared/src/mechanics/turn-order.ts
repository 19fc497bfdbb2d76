import { sumOf } from "../dice/dice.ts";
import type { Play } from "../engine/play.ts";
import type { Clock, Combatant, Slot } from "../state/records.ts";
import { rollWith, tallyOf, totalOf } from "./modifiers.ts";

export function slotOf({ slots }: Clock, combatant: { id: string }): Slot | undefined {
  return slots.find((slot) => slot.combatant === combatant.id);
}

export function rollInitiative(play: Play, combatant: Combatant): number {
  const passage = play.passage(combatant, "Initiative");
  const initiative = play.ruleset.initiativeOf(combatant, play.settings);
  return rollWith(passage, "initiative", tallyOf(play, combatant, ["initiative"]), (terms) => {
    const dice = passage.dice("initiative", initiative);
    const modifiers = [{ label: "bonus", amount: initiative.bonus }, ...terms];
    passage.test({ label: "Initiative", dice, modifiers, outcome: "takes a place in the order" });
    return sumOf(dice) + totalOf(modifiers);
  });
}

export function joinOrder(play: Play, combatant: Combatant): void {
  const { clock } = play;
  const initiative = clock.orderedByHand ? null : rollInitiative(play, combatant);
  const slower = clock.slots.findIndex((slot) => initiative !== null && (slot.initiative ?? Infinity) < initiative);
  addSlot(play, combatant, initiative, clock.slots[slower]);
}

/** Gives a late joiner a slot, before another or last. If that place has passed, its first turn is next round. */
export function addSlot(play: Play, combatant: Combatant, initiative: number | null, before: Slot | undefined): void {
  const { clock } = play;
  const index = before ? clock.slots.indexOf(before) : clock.slots.length;
  const hasPassed = index <= clock.slots.findIndex(({ id }) => id === clock.current);
  const slot: Slot = {
    id: newSlotId(clock),
    combatant: combatant.id,
    initiative,
    turn: hasPassed ? "taken" : "waiting",
  };
  play.draft.put("clock", { ...clock, slots: clock.slots.toSpliced(index, 0, slot) });
}

/**
 * Puts a slot just before or after another, or last. Whether it has had its turn this round goes with it.
 * What began in its turn still ends at the old place, where an empty slot stays for as long as a timer counts on it.
 */
export function moveSlot(play: Play, slot: Slot, side: "before" | "after", other: Slot | undefined): void {
  const { clock } = play;
  const isCountedOn = countingSlots(play).has(slot.id);
  const slots = clock.slots.flatMap((each) => {
    if (each.id !== slot.id) return each;
    return isCountedOn ? { ...each, combatant: null, initiative: null } : [];
  });
  const moved = isCountedOn ? { ...slot, id: newSlotId(clock) } : slot;
  const current = clock.current === slot.id ? moved.id : clock.current;
  const index = other ? slots.findIndex(({ id }) => id === other.id) + (side === "after" ? 1 : 0) : slots.length;
  play.draft.put("clock", { ...clock, current, slots: slots.toSpliced(index, 0, moved) });
}

function newSlotId({ slots }: Clock): number {
  return slots.reduce((highest, { id }) => Math.max(highest, id), 0) + 1;
}

/** The ids of the slots that a timer counts on. */
export function countingSlots(play: Play): Set<number> {
  const timed = [
    ...play.clouds(),
    ...play.combatants().flatMap(({ conditions, recharging }) => [...conditions, ...recharging]),
  ];
  return new Set(timed.flatMap(({ timer }) => timer?.slot ?? []));
}
