// What the schemas cannot check: that ids name something, that profiles read, and that nothing goes round in a circle.
import { readAmount } from "../dice/expression.ts";
import { conditionsById, type Rules } from "../engine/known-conditions.ts";
import { limits } from "../limits.ts";
import { type Ability, isTriggered, parseArea, type Resource } from "../protocol/abilities.ts";
import type { WeaponBase } from "../protocol/gear.ts";
import { type AbilityStep, type AbilityTest, branchesOf, type ConditionRule, type Grant } from "../protocol/steps.ts";
import { concerning, isRefusal, type Refusal, refuse } from "../refusal.ts";
import { pastTestsIn } from "../state/asking.ts";
import type { Game } from "../state/records.ts";
import { nearestHint, slug } from "../wording.ts";

type Path = readonly (string | number)[];

/** A refusal about the field at a path such as `abilities.0.do.1.strike`. */
export interface PlacedFault {
  path: string[];
  refusal: Refusal;
}

/** What a sheet's blocks may name. */
export interface Owner {
  sheet: Game["sheet"];
  weapons: readonly WeaponBase[];
  abilities: readonly Ability[];
  resources: readonly Resource[];
}

interface Scope extends Rules {
  /** Absent within a condition, which any creature may bear. */
  owner?: Owner | undefined;
  depth: number;
  mayReduce?: boolean;
  /** The branch of a save that the steps are in. */
  afterSave?: string | undefined;
}

type Faults = Generator<PlacedFault>;

export function firstFault(faults: Iterable<PlacedFault>): Refusal | undefined {
  const [fault] = faults;
  return fault && concerning(`"${fault.path.join(".")}"`, fault.refusal);
}

export function* sheetFaults(rules: Rules, owner: Owner): Faults {
  const scope = { ...rules, owner, depth: 0 };
  for (const [index, weapon] of owner.weapons.entries()) {
    const path = ["weapons", index];
    yield* spendsFaults(owner, weapon.spends, path);
    yield* testsFaults(scope, weapon.if, path);
    yield* stepsFaults(scope, weapon.onHit, [...path, "onHit"]);
    yield* stepsFaults(scope, weapon.onCritical, [...path, "onCritical"]);
  }
  for (const [index, ability] of owner.abilities.entries()) yield* abilityFaults(scope, ability, ["abilities", index]);
}

export function* settingsFaults(rules: Rules): Faults {
  const clash = rules.ruleset.checkSettings?.(rules.settings);
  if (clash) yield* faultAt(["settings", ...clash.path], clash.refusal);
  for (const [index, rule] of rules.settings.conditions.entries())
    yield* conditionFaults({ ...rules, depth: 0 }, rule, ["settings", "conditions", index]);
}

/** For steps that have left their sheet, as a cloud's have. */
export function looseStepsFaults(rules: Rules, steps: readonly AbilityStep[]): Faults {
  return stepsFaults({ ...rules, depth: 0 }, steps, []);
}

function* faultAt(path: Path, result: unknown): Faults {
  if (isRefusal(result)) yield { path: path.map(String), refusal: result };
}

function* invalidIf(isWrong: unknown, path: Path, message: string): Faults {
  if (isWrong) yield* faultAt(path, refuse("invalid", message));
}

function* unknownAmong(known: readonly string[], id: string, noun: string, path: Path): Faults {
  if (!known.includes(id)) yield* invalidIf(true, path, `There is no ${noun} "${id}"${nearestHint(id, known)}.`);
}

function idsOf(records: readonly { id: string }[]): string[] {
  return records.map(({ id }) => id);
}

function* unknownCondition({ ruleset, settings }: Rules, id: string, path: Path): Faults {
  const known = conditionsById(ruleset, settings);
  if (!known.has(id)) yield* unknownAmong([...known.keys()], id, "condition", path);
}

function* unknownSave({ ruleset: { saves } }: Rules, save: string | undefined, path: Path): Faults {
  if (saves && save !== undefined) yield* unknownAmong(saves.names, save, "save", [...path, "save"]);
}

function* spendsFaults({ resources }: Owner, spends: Ability["spends"], path: Path): Faults {
  for (const id in spends) yield* unknownAmong(idsOf(resources), id, "resource", [...path, "spends", id]);
}

function* abilityFaults(scope: Scope & { owner: Owner }, ability: Ability, path: Path): Faults {
  const { when, area, lingers, recharge } = ability;
  const at = (field: keyof Ability): Path => [...path, field];
  yield* spendsFaults(scope.owner, ability.spends, path);
  if (recharge !== undefined) yield* faultAt(at("recharge"), readAmount(recharge));
  yield* invalidIf(lingers && !area, at("lingers"), "Only an area can linger.");
  yield* invalidIf(ability.difficult && !lingers, at("difficult"), "Only an area that lingers is difficult ground.");
  yield* invalidIf(ability.free && !when, at("free"), "Only a reaction can be free. Otherwise give it 0 actions.");
  yield* invalidIf(
    ability.passive && (when || ability.do?.length),
    at("passive"),
    "What is always on has no steps, and is no reaction.",
  );
  yield* invalidIf(
    ability.whileDown && !(ability.free && isTriggered(ability)),
    at("whileDown"),
    "Only a free reaction that something sets off runs while down.",
  );
  const lacksTarget = when === "goes-down" && !area && ability.do?.some(({ on }) => on !== "self");
  yield* invalidIf(
    lacksTarget,
    at("when"),
    "Nobody is the target of a reaction to going down. Give it an area, or steps on itself.",
  );
  yield* testsFaults(scope, ability.if, path);
  const mayReduce = when === "damaged" || when === "ally-damaged";
  yield* stepsFaults({ ...scope, mayReduce }, ability.do, at("do"));
  // An aura's tests are about whoever stands in it.
  const isAura = parseArea(area)?.kind === "around";
  yield* grantsFaults(isAura ? { ...scope, owner: undefined } : scope, ability.grants, path);
}

function* testsFaults(scope: Scope, tests: readonly AbilityTest[] = [], path: Path): Faults {
  for (const [index, test] of tests.entries()) yield* testFaults(scope, test, [...path, "if", index]);
}

function* testFaults(scope: Scope, test: AbilityTest, path: Path): Faults {
  if ("not" in test) yield* testFaults(scope, test.not, [...path, "not"]);
  else if ("any" in test)
    for (const [index, each] of test.any.entries()) yield* testFaults(scope, each, [...path, "any", index]);
  else if (!scope.owner)
    yield* invalidIf(pastTestsIn(test).size, path, "A condition or an aura cannot ask what has happened before.");
  else if ("weapon" in test)
    yield* unknownAmong(idsOf(scope.owner.weapons), test.weapon, "weapon", [...path, "weapon"]);
  else if ("justHit" in test)
    yield* unknownAmong(idsOf(scope.owner.weapons), test.justHit, "weapon", [...path, "justHit"]);
  else if ("hurtBy" in test) {
    const words = scope.ruleset.damageWords?.(scope.settings).map(({ name }) => slug(name));
    if (words) yield* unknownAmong(words, test.hurtBy, "damage type or material", [...path, "hurtBy"]);
  }
}

function* grantsFaults(scope: Scope, grants: readonly Grant[] = [], within: Path): Faults {
  for (const [index, { to, by, luck, extra, if: tests }] of grants.entries()) {
    const path = [...within, "grants", index];
    const isRolled = to !== "damage" && to !== "speed" && to !== "actions";
    yield* invalidIf(by === undefined && !luck && !extra, path, "A modifier needs an amount, luck or extra damage.");
    yield* invalidIf(luck && !isRolled, [...path, "luck"], `Luck is for attacks, saves and initiative, not ${to}.`);
    yield* invalidIf(extra && to !== "damage", [...path, "extra"], "Only a modifier to damage adds extra damage.");
    if (to === "damage") yield* extraFaults(scope, extra, path);
    yield* testsFaults(scope, tests, path);
  }
}

function* extraFaults({ ruleset, settings, owner }: Scope, extra: string | undefined, path: Path): Faults {
  yield* invalidIf(!ruleset.addDamage, path, `${ruleset.name} cannot add to a weapon's damage.`);
  const typical = ruleset.parseProfile(ruleset.typical.weapon.profile, settings, owner?.sheet);
  if (extra && !isRefusal(typical)) yield* faultAt([...path, "extra"], ruleset.addDamage?.(typical, extra, settings));
}

function* stepsFaults(outer: Scope, steps: readonly AbilityStep[] = [], path: Path): Faults {
  const scope = { ...outer, depth: outer.depth + 1 };
  if (steps.length > 0 && scope.depth > limits.stepDepth)
    yield* faultAt(path, refuse("too-large", `Steps may be nested at most ${limits.stepDepth} deep.`));
  else for (const [index, step] of steps.entries()) yield* stepFaults(scope, step, [...path, index]);
}

function* stepFaults(scope: Scope, step: AbilityStep, path: Path): Faults {
  const { ruleset, settings, owner } = scope;
  yield* testsFaults(scope, step.if, path);
  if ("damage" in step && step.damage !== undefined)
    yield* faultAt([...path, "damage"], ruleset.parseProfile(step.damage, settings, owner?.sheet));
  for (const { field, steps } of branchesOf(step))
    yield* stepsFaults({ ...scope, afterSave: "save" in step ? field : undefined }, steps, [...path, field]);
  if ("save" in step) yield* unknownSave(scope, step.save, path);
  else if ("check" in step) {
    yield* invalidIf(!owner, [...path, "check"], "A condition makes no checks. Give it a save.");
    if (ruleset.saves) yield* unknownAmong(ruleset.saves.names, step.against, "save", [...path, "against"]);
  } else if ("attack" in step) yield* invalidIf(!owner, [...path, "attack"], "A condition makes no attacks.");
  else if ("damage" in step) {
    const isPlaced = step.share === "double" ? scope.afterSave === "onCriticalFailure" : scope.afterSave;
    yield* invalidIf(
      step.share && !isPlaced,
      [...path, "share"],
      "Only a save halves damage, and only its critical failure doubles it.",
    );
  } else if ("strike" in step) {
    yield* invalidIf(!owner, [...path, "strike"], "A condition has no weapon to strike with.");
    if (owner) yield* unknownAmong(idsOf(owner.weapons), step.strike, "weapon", [...path, "strike"]);
    if (step.extra) yield* extraFaults(scope, step.extra, path);
  } else if ("heal" in step) {
    yield* faultAt([...path, "heal"], readAmount(step.heal));
    if (step.pool !== undefined) yield* unknownAmong(idsOf(ruleset.pools), step.pool, "pool", [...path, "pool"]);
  } else if ("give" in step) {
    yield* invalidIf(
      step.rounds && step.until,
      [...path, "until"],
      "It lasts for some rounds or until a turn ends, not both.",
    );
    if (step.rounds !== undefined) yield* faultAt([...path, "rounds"], readAmount(step.rounds));
    if (typeof step.give === "string") yield* unknownCondition(scope, step.give, [...path, "give"]);
    else yield* conditionFaults({ ruleset, settings, depth: scope.depth }, step.give, [...path, "give"]);
  } else if ("restore" in step && owner) {
    yield* unknownAmong(idsOf(owner.resources), step.restore, "resource", [...path, "restore"]);
  } else if ("recharge" in step && owner) {
    yield* unknownAmong(idsOf(owner.abilities), step.recharge, "ability", [...path, "recharge"]);
  } else if ("reduce" in step) {
    yield* faultAt([...path, "reduce"], readAmount(step.reduce));
    yield* invalidIf(!scope.mayReduce, [...path, "reduce"], "Only a reaction to damage can reduce it.");
  }
}

function* conditionFaults(scope: Scope, rule: ConditionRule, path: Path): Faults {
  if (JSON.stringify(rule).length > limits.conditionLength) {
    const most = limits.conditionLength.toLocaleString("en");
    yield* faultAt(path, refuse("too-large", `A condition may be at most ${most} characters long.`));
    return;
  }
  const cannotTick = rule.tick && !scope.ruleset.drain;
  yield* invalidIf(cannotTick, [...path, "tick"], `In ${scope.ruleset.name}, give it a damage step each turn.`);
  yield* unknownSave(scope, rule.escape?.save, [...path, "escape"]);
  yield* unknownSave(scope, rule.shakeOff?.save, [...path, "shakeOff"]);
  yield* grantsFaults(scope, rule.grants, path);
  yield* impliesFaults(scope, rule, rule.implies, path);
  yield* stepsFaults(scope, rule.eachTurn, [...path, "eachTurn"]);
  for (const [index, stage] of (rule.stages ?? []).entries()) {
    const within = [...path, "stages", index];
    yield* stepsFaults(scope, stage.do, [...within, "do"]);
    yield* grantsFaults(scope, stage.grants, within);
    yield* impliesFaults(scope, rule, stage.implies, within);
  }
}

function* impliesFaults(rules: Rules, rule: ConditionRule, implied: readonly string[] = [], path: Path): Faults {
  for (const [index, id] of implied.entries()) {
    const place = [...path, "implies", index];
    yield* invalidIf(leadsTo(rules, id, rule.id), place, `${rule.label} would imply itself, through "${id}".`);
    yield* unknownCondition(rules, id, place);
  }
}

function leadsTo({ ruleset, settings }: Rules, start: string, goal: string): boolean {
  const known = conditionsById(ruleset, settings);
  const reached = new Set([start]);
  for (const id of reached) {
    const rule = known.get(id);
    for (const part of [rule, ...(rule?.stages ?? [])]) for (const next of part?.implies ?? []) reached.add(next);
  }
  return reached.has(goal);
}
