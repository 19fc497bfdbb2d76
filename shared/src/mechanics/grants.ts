// Where a combatant's modifiers come from: its conditions, its own abilities, auras, and being flanked.
import { conditionsOn, stageOf } from "../engine/known-conditions.ts";
import type { Intent, Play } from "../engine/play.ts";
import { onceFor } from "../once-for.ts";
import { type Ability, isPassive, parseArea } from "../protocol/abilities.ts";
import type { ConditionRule, Grant } from "../protocol/steps.ts";
import type { Combatant } from "../state/records.ts";
import { gmOnly, type Visibility, whoReadsSheet } from "../visibility/audience.ts";
import { whoKnowsRule } from "../visibility/combatant-view.ts";
import { holds } from "./ability-tests.ts";
import { flankOn, isNear } from "./flanking.ts";
import { isSheltered } from "./occupancy.ts";
import { isCaughtBy, isKnownTo } from "./sides.ts";

/** Something that grants modifiers. */
export interface Source {
  label: string;
  grants: readonly Grant[];
  /** What "value" stands for. */
  value?: number;
  /** Who is told its name; the others are told of it loosely. By default, everyone. */
  whoKnows?: Visibility;
  /** Who is told of it at all. By default, everyone. */
  visibility?: Visibility;
}

const lentIn = new WeakMap<Play, readonly { bearer: string; ability: Ability }[]>();

/** Makes an ability's modifiers count for its user while something is done. */
export function lending<Result>(play: Play, user: { id: string }, ability: Ability, deed: () => Result): Result {
  const before = lentIn.get(play) ?? [];
  lentIn.set(play, [...before, { bearer: user.id, ability }]);
  const result = deed();
  lentIn.set(play, before);
  return result;
}

const passivesOf = onceFor((abilities: readonly Ability[]) => {
  const passives = abilities.filter(isPassive).map((ability) => ({ ability, area: parseArea(ability.area) }));
  return {
    own: passives.filter(({ area }) => area?.kind !== "around").map(({ ability }) => ability),
    auras: passives.flatMap(({ ability, area }) => (area?.kind === "around" ? { ability, ...area } : [])),
  };
});

export function hasAura({ abilities }: Combatant): boolean {
  return abilities.length > 0 && passivesOf(abilities).auras.length > 0;
}

// No command both changes a sheet and then rolls, so one look serves for all of its rolls.
let lastLook: { intent: Intent; owners: string[] } | undefined;

function auraOwners({ intent, state }: Play): string[] {
  if (lastLook?.intent !== intent) {
    lastLook = { intent, owners: [] };
    for (const combatant of state.combatants.values()) if (hasAura(combatant)) lastLook.owners.push(combatant.id);
  }
  return lastLook.owners;
}

export function grantsOf(rule: ConditionRule, value: number): Grant[] {
  const { grants = [], toHit, toSave } = rule;
  const all = [...grants, ...(stageOf(rule, value)?.grants ?? [])];
  if (toHit) all.push({ to: "attack", by: -toHit });
  if (toSave) all.push({ to: "save", by: -toSave });
  return all;
}

/** `actor` is whose deed it is, and `other` is the other party to the roll. */
export function sourcesOn(play: Play, bearer: Combatant, actor: Combatant, other: Combatant | undefined): Source[] {
  const sources = bearer.conditions.length > 0 ? conditionSources(play, bearer) : [];
  const flank = other && other.id === actor.id ? flankOn(play, bearer, other) : undefined;
  const isAlready = ({ id }: ConditionRule): boolean =>
    conditionsOn(play, bearer).some(({ rule, instance }) => rule.id === id && !instance.secret);
  if (flank && !isAlready(flank.rule)) {
    const { rule, visibility } = flank;
    sources.push({ label: `${rule.label} (flanked)`, grants: grantsOf(rule, 1), visibility });
  }
  if (bearer.abilities.length > 0) {
    const own = passivesOf(bearer.abilities).own.filter((each) =>
      holds(play, each.if, { self: bearer, target: other }),
    );
    const lent = (lentIn.get(play) ?? []).filter((each) => each.bearer === bearer.id).map(({ ability }) => ability);
    const whoKnows = whoReadsSheet(play.state, bearer);
    for (const { name, grants = [] } of [...own, ...lent]) sources.push({ label: name, grants, whoKnows });
  }
  for (const id of auraOwners(play)) {
    const owner = play.state.combatants.get(id);
    if (owner && isKnownTo(play, actor, owner)) sources.push(...auraSources(play, owner, bearer));
  }
  return sources;
}

function conditionSources(play: Play, bearer: Combatant): Source[] {
  play.workBudget.spend("test", bearer.conditions.length);
  return conditionsOn(play, bearer).map(({ rule, value, instance, isImplied }) => ({
    label: isImplied ? `${rule.label} (${instance.label})` : rule.label,
    grants: grantsOf(rule, value),
    value,
    whoKnows: whoKnowsRule(play.state, bearer, instance),
    visibility: instance.secret ? gmOnly : "everyone",
  }));
}

function auraSources(play: Play, owner: Combatant, bearer: Combatant): Source[] {
  const { ruleset, settings, state } = play;
  if (owner.status !== "up" || owner.scene !== bearer.scene || play.workBudget.isExhausted) return [];
  const { auras } = passivesOf(owner.abilities);
  play.workBudget.spend("test", auras.length);
  return auras
    .filter(({ ability, radius }) => {
      const isInside =
        isCaughtBy(ability, owner, bearer) && !isSheltered(state, bearer) && isNear(play, owner, bearer, radius);
      const isImmune = (): boolean => ability.tags?.some((tag) => ruleset.isImmune?.(bearer, tag, settings)) ?? false;
      return isInside && !isImmune() && holds(play, ability.if, { self: owner, target: bearer });
    })
    .map(({ ability: { name, grants = [] } }) => ({
      label: owner.id === bearer.id ? name : `${owner.name}'s ${name}`,
      grants,
      whoKnows: whoReadsSheet(state, owner),
      visibility: play.whoSees(owner),
    }));
}
