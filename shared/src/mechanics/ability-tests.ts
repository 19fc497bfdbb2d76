import { gap } from "../board/square.ts";
import { conditionsOn } from "../engine/known-conditions.ts";
import type { Play } from "../engine/play.ts";
import type { AbilityTest } from "../protocol/steps.ts";
import type { Combatant } from "../state/records.ts";
import { whoKnowsDefences } from "../visibility/audience.ts";
import { slug } from "../wording.ts";
import { alliesBeside, flankOn } from "./flanking.ts";

/** What tests are asked about. */
export interface Situation {
  self: Combatant | undefined;
  target?: Combatant | undefined;
  weapon?: string | undefined;
  /** Of the ability or the profile in question. */
  tags?: readonly string[] | undefined;
  /** What comes of it is secret, so secret conditions may count. */
  secret?: boolean | undefined;
}

export function holds(play: Play, tests: readonly AbilityTest[] | undefined, situation: Situation): boolean {
  return !tests || tests.every((test) => verdictOn(play, test, situation) === true);
}

/** False only if the sender can tell that a test fails: a refusal must not give away a closed sheet's traits. */
export function mayHold(play: Play, tests: readonly AbilityTest[] | undefined, situation: Situation): boolean {
  const { target } = situation;
  return (
    !tests ||
    tests.every((test) => {
      const isClosed = target && asksTrait(test) && !play.senderSees(whoKnowsDefences(play.state, target));
      return isClosed || verdictOn(play, test, situation) !== false;
    })
  );
}

function asksTrait(test: AbilityTest): boolean {
  if ("any" in test) return test.any.some(asksTrait);
  return "not" in test ? asksTrait(test.not) : "targetIs" in test;
}

/** Undefined when it is about a creature that is not there. */
function verdictOn(play: Play, test: AbilityTest, situation: Situation): boolean | undefined {
  const { self, target, weapon, tags = [], secret = false } = situation;
  play.workBudget.spend("test");
  if ("not" in test) {
    const verdict = verdictOn(play, test.not, situation);
    return verdict === undefined ? undefined : !verdict;
  }
  if ("any" in test) {
    const verdicts = test.any.map((each) => verdictOn(play, each, situation));
    return verdicts.includes(true) || (verdicts.includes(undefined) ? undefined : false);
  }
  const has = (bearer: Combatant, id: string, other: Combatant | undefined): boolean =>
    conditionsOn(play, bearer).some(({ rule, instance }) => rule.id === id && (secret || !instance.secret)) ||
    (other !== undefined && flankOn(play, bearer, other)?.rule.id === id);
  if ("selfHas" in test) return self && has(self, test.selfHas, target);
  if ("targetHas" in test) return target && has(target, test.targetHas, self);
  if ("targetIs" in test) return target && hasTrait(target, test.targetIs);
  if ("weapon" in test) return weapon === test.weapon;
  if ("tag" in test) return tags.some((tag) => slug(tag) === test.tag);
  if ("attacksMade" in test) return self && self.spent.attacks >= test.attacksMade;
  if ("inFight" in test) return play.inFight === test.inFight;
  if ("sizeAtMost" in test) return target && target.size <= test.sizeAtMost;
  if (!self) return undefined;
  if ("hurtBy" in test) return self.hurtBy.includes(test.hurtBy);
  if ("gaveTarget" in test) {
    const wasGiven = (bearer: Combatant): boolean =>
      conditionsOn(play, bearer).some(
        ({ rule, instance }) =>
          rule.id === test.gaveTarget && instance.source === self.id && (secret || !instance.secret),
      );
    if (target) return wasGiven(target);
    // With no target yet, it already fails if none would do.
    play.workBudget.spend("squareVisited", play.state.combatants.size);
    for (const each of play.state.combatants.values())
      if (each.conditions.length > 0 && wasGiven(each) && play.senderSees(play.whoSees(each))) return undefined;
    return false;
  }
  if ("justHit" in test || "hitsInARow" in test) {
    const hit = self.lastHit;
    if (!hit || ("justHit" in test ? hit.weapon !== test.justHit : hit.count < test.hitsInARow)) return false;
    return target && target.id === hit.target;
  }
  if (!target) return undefined;
  if ("within" in test) return gap(self, target, play.settings.diagonals) <= test.within;
  return alliesBeside(play, self, target).length >= test.alliesBeside;
}

function hasTrait({ sheet: { traits } }: Combatant, trait: string): boolean {
  return Array.isArray(traits) && traits.some((each) => slug(String(each)) === trait);
}
