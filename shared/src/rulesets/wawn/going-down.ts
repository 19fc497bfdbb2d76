import type { Passage } from "../../engine/passage.ts";
import type { Status } from "../../ledger/steps.ts";
import { endCondition, inflict } from "../../mechanics/conditions.ts";
import type { Combatant } from "../../state/records.ts";
import { dying } from "./conditions.ts";
import type { Wawn } from "./game.ts";
import { apparentLevel, changeOpenly, poolIds, trueLevel } from "./levels.ts";
import { beginDecay, bringToLight, endDecay, hasSecrets } from "./silence.ts";

/**
 * What follows from a loss: death, going down if the loss was of a kind that `downs`, and dying.
 * `before` is the subject as it was, since a pool that was steadied below 0 is not dying again until it falls further.
 */
export function fall(from: Passage<Wawn>, before: Combatant<Wawn>, downs: boolean): void {
  const { subject } = from;
  if (subject.status === "dead") return;
  if (poolIds.some((id) => trueLevel(subject, id).value <= -subject.sheet.deathAt)) {
    standAs(from, "dead");
    return;
  }
  const passage = downs ? standAs(from, "down") : from;
  const hasSunk = poolIds.some(
    (id) => apparentLevel(passage.subject, id).value < Math.min(0, apparentLevel(before, id).value),
  );
  if (hasSunk) inflict(passage, dying, { house: true });
}

/** Going down and death make silent damage known. */
function standAs(from: Passage<Wawn>, status: Status): Passage<Wawn> {
  const passage = status === "up" ? from : bringToLight(from);
  passage.setStatus(status);
  if (status !== "down") endCondition(passage, dying.id);
  return passage;
}

function seemsSpent(combatant: Combatant<Wawn>): boolean {
  return poolIds.some((id) => apparentLevel(combatant, id).value <= 0);
}

/** Getting up goes by the apparent pools, since silent damage never downs. */
export function rise(passage: Passage<Wawn>): void {
  const { subject } = passage;
  endDecay(passage);
  if (poolIds.every((id) => apparentLevel(subject, id).value >= 0)) endCondition(passage, dying.id);
  if (subject.status === "down" && !seemsSpent(subject)) passage.setStatus("up");
}

export function settle(passage: Passage<Wawn>, before = passage.subject): void {
  rise(passage);
  fall(passage, before, passage.subject.status === "up" && seemsSpent(passage.subject));
}

export function reveal(from: Passage<Wawn>): void {
  const before = from.subject;
  if (!hasSecrets(before)) return;
  const passage = bringToLight(from);
  fall(passage, before, seemsSpent(passage.subject));
}

/** Each level moves by the same amount, so the table sees the correction that it would with no silent damage. */
export function correctInSecret(passage: Passage<Wawn>, pools: Readonly<Record<string, number>>): void {
  const before = passage.subject;
  for (const id of poolIds) {
    const had = trueLevel(before, id).value;
    const change = (pools[id] ?? had) - had;
    changeOpenly(passage, id, ({ value, max }) => ({ value: Math.min(max, value + change), max }));
    if (apparentLevel(passage.subject, id).value > 0) beginDecay(passage, id, had);
  }
  if (Object.keys(pools).length > 0) settle(passage, before);
}

/** A value that the GM sets is both the true one and the one shown. */
export function correct(passage: Passage<Wawn>, pools: Readonly<Record<string, number>>, status?: Status): void {
  const before = passage.subject;
  for (const id of poolIds) {
    const value = pools[id];
    if (value !== undefined) changeOpenly(passage, id, ({ max }) => ({ value: Math.min(max, value), max }));
  }
  if (Object.keys(pools).length > 0) settle(passage, before);
  if (status === "down") reveal(passage);
  if (status) standAs(passage, status);
}
