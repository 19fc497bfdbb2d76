import { onceFor } from "../once-for.ts";
import type { ConditionRule, Stage } from "../protocol/steps.ts";
import type { Combatant, Condition, Game } from "../state/records.ts";
import { slug } from "../wording.ts";
import type { ConditionInfo, Ruleset } from "./ruleset.ts";

const catalogues = onceFor((ruleset: Ruleset) =>
  onceFor((settings: Game["settings"]): ReadonlyMap<string, ConditionInfo> => {
    const markers = settings.markers.map((label) => ({
      id: slug(label),
      label,
      description: "A marker, with no rules of its own.",
    }));
    const known = new Map<string, ConditionInfo>();
    for (const info of [...settings.conditions, ...(ruleset.conditions?.(settings) ?? [])]) known.set(info.id, info);
    for (const marker of markers) if (!known.has(marker.id)) known.set(marker.id, marker);
    return known;
  }),
);

/** The table's conditions, the game's own, and the markers. The game's own take the place of a namesake. */
export function conditionsById(ruleset: Ruleset, settings: Game["settings"]): ReadonlyMap<string, ConditionInfo> {
  return catalogues(ruleset)(settings);
}

/** The conditions that can be given by name. */
export function knownConditions(ruleset: Ruleset, settings: Game["settings"]): ConditionInfo[] {
  return [...conditionsById(ruleset, settings).values()];
}

export interface Rules<G extends Game = Game> {
  ruleset: Ruleset<G>;
  settings: G["settings"];
}

export function ruleOf({ ruleset, settings }: Rules, { id, label, rule }: Condition): ConditionInfo {
  return rule ?? conditionsById(ruleset, settings).get(id) ?? { id, label };
}

export function stageOf({ stages }: ConditionRule, value = 1): Stage | undefined {
  return stages?.[Math.min(value, stages.length) - 1];
}

/** A condition that counts now: one that is borne, or one that is implied by it. */
export interface InForce {
  rule: ConditionInfo;
  value: number;
  /** The one that is borne. */
  instance: Condition;
  isImplied: boolean;
}

/** Each instance that a combatant bears, oldest first, and then once each what they imply. */
export function conditionsOn(rules: Rules, bearer: Combatant): InForce[] {
  const all = bearer.conditions.map(
    (instance): InForce => ({ rule: ruleOf(rules, instance), value: instance.value ?? 1, instance, isImplied: false }),
  );
  for (const { rule, value, instance } of all) {
    for (const id of [...(rule.implies ?? []), ...(stageOf(rule, value)?.implies ?? [])]) {
      // A secret one must not stand in for one that everyone would expect.
      const isHad = all.some((each) => each.rule.id === id && (instance.secret || !each.instance.secret));
      const implied = isHad ? undefined : conditionsById(rules.ruleset, rules.settings).get(id);
      if (implied && !rules.ruleset.shrugsOff?.(bearer, id, rules.settings, implied))
        all.push({ rule: implied, value: 1, instance, isImplied: true });
    }
  }
  return all;
}
