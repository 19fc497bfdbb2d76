import type { Passage } from "../engine/passage.ts";
import type { Play } from "../engine/play.ts";
import type { Ability, Resource } from "../protocol/abilities.ts";
import { recordOf } from "../protocol/view.ts";
import { type Refusal, refuse } from "../refusal.ts";
import type { Combatant, Stock } from "../state/records.ts";
import { whoControls, whoReadsSheet } from "../visibility/audience.ts";
import { unlessForced } from "./actions.ts";

type Spends = NonNullable<Ability["spends"]>;

/** A sheet's resources, keeping what had been spent of each. */
export function restocked(resources: readonly Resource[], before: readonly Stock[]): Stock[] {
  return resources.map((resource) => {
    const { spent = 0, unseen = 0 } = before.find(({ id }) => id === resource.id) ?? {};
    return { ...resource, spent: Math.min(spent, resource.max), unseen: Math.min(unseen, resource.max) };
  });
}

/** Refuses an owner that cannot pay all of these together. */
export function checkSpends(play: Play, owner: Combatant, costs: readonly (Spends | undefined)[]): Refusal | undefined {
  for (const { id, name, max, spent } of owner.resources) {
    const cost = costs.reduce((sum, spends) => sum + (recordOf(spends ?? {}, id) ?? 0), 0);
    const left = max - spent;
    if (cost <= left) continue;
    const shortfall =
      left === 0 ? `${owner.name} has no ${name} left.` : `That takes ${cost} ${name}, and ${owner.name} has ${left}.`;
    return unlessForced(play, refuse("no-actions", shortfall));
  }
  return undefined;
}

/** Adds to each of the subject's resources, within 0 and its max. */
export function changeResources(passage: Passage, changeTo: (resource: Stock) => number): void {
  const { play, subject, cause } = passage;
  const resources = subject.resources.map((stock) => {
    const { name, max } = stock;
    const spent = Math.max(0, Math.min(max, stock.spent - changeTo(stock)));
    if (spent === stock.spent) return stock;
    const isMasked = cause.secret || stock.unseen > 0;
    const text = `${name} ${max - stock.spent} → ${max - spent}`;
    passage.write({ kind: "noted", text }, isMasked ? whoControls(subject) : whoReadsSheet(play.state, subject));
    const unseen = Math.max(0, stock.unseen + (cause.secret ? spent - stock.spent : 0));
    return { ...stock, spent, unseen: Math.min(spent, unseen) };
  });
  if (resources.some((each, index) => each !== subject.resources[index])) play.update(subject, { resources });
}

export function pay(passage: Passage, spends: Spends): void {
  changeResources(passage, ({ id }) => -(recordOf(spends, id) ?? 0));
}

export function refill(play: Play, owner: Combatant, ...moments: Resource["refills"][]): void {
  if (owner.resources.length === 0) return;
  changeResources(play.passage(owner, "Refill"), ({ refills, max }) => (moments.includes(refills) ? max : 0));
}
