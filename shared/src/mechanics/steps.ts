// Runs the steps of an ability, a weapon, a healing item, a cloud or a condition.

import { type Footprint, nearestSquare } from "../board/square.ts";
import { sumOf } from "../dice/dice.ts";
import { readAmount } from "../dice/expression.ts";
import { conditionsById, ruleOf, stageOf } from "../engine/known-conditions.ts";
import { type Cause, Passage } from "../engine/passage.ts";
import type { Play } from "../engine/play.ts";
import type { ConditionInfo } from "../engine/ruleset.ts";
import { limits } from "../limits.ts";
import type { AbilityStep, AttackStep, CheckStep, GiveStep, SaveStep, StrikeStep } from "../protocol/steps.ts";
import { isRefusal } from "../refusal.ts";
import type { Combatant, Condition } from "../state/records.ts";
import { whoseTurn } from "../state/state.ts";
import { whoControls, whoReadsSheet } from "../visibility/audience.ts";
import { guarded } from "../visibility/report.ts";
import { plural } from "../wording.ts";
import { holds } from "./ability-tests.ts";
import { charge } from "./actions.ts";
import { reachOf, type Swing } from "./attack.ts";
import { areAlike, causeOf, endConditions, type Infliction, inflict } from "./conditions.ts";
import { mend } from "./healing.ts";
import { push } from "./push.ts";
import { changeResources } from "./resources.ts";
import { dcOf, degrees, isSuccess, rollCheck, rollSave } from "./saves.ts";
import { type Landed, land, swingOf } from "./strikes.ts";

/** What steps are run for. */
export interface Use {
  name: string;
  /** Whom `on: "self"` means. A cloud may outlast its maker. */
  user: string | null;
  cause: Cause;
  tags: readonly string[];
  /** The tags of the hit that set it off, which only its tests read. */
  moment?: readonly string[] | undefined;
  /** How far off its user may be, for a condition that holds. */
  reach: number;
  weapon?: string;
  /** Where a push comes from, if not from the cause's source. */
  origin?: Footprint;
  /** Of the save that these steps follow from. */
  dc?: number | undefined;
  /** Its strikes neither take nor add to the multiple attack penalty. */
  isReaction?: boolean | undefined;
  /** Those whom it reaches were caught in an area. */
  isArea?: boolean | undefined;
  reduce?: ((amount: number) => void) | undefined;
}

interface Run extends Use {
  /** The steps on the user that have had their one run. */
  done: Set<AbilityStep>;
  wasUp: boolean;
  /** The attacks that the user had made this turn before it. */
  attacksBefore: number;
}

type StepWith<Field extends string> = Extract<AbilityStep, Record<Field, unknown>>;

const depths = new WeakMap<Play, number>();

/** Runs the steps for each creature in turn. With none, only the steps on the user run. */
export function runSteps(
  play: Play,
  steps: readonly AbilityStep[],
  use: Use,
  reached: readonly { id: string }[],
): void {
  const depth = depths.get(play) ?? 0;
  if (depth >= limits.stepChain) play.exceed(`Steps may set off other steps at most ${limits.stepChain} deep.`);
  depths.set(play, depth + 1);
  const user = combatantOf(play, use.user);
  const run: Run = { ...use, done: new Set(), wasUp: user?.status === "up", attacksBefore: user?.spent.attacks ?? 0 };
  for (const creature of reached.length > 0 ? reached : [undefined]) runList(play, steps, run, creature);
  depths.set(play, depth);
}

export function testedTags({ tags, moment }: Use): readonly string[] {
  return moment ? [...tags, ...moment] : tags;
}

function runList(play: Play, steps: readonly AbilityStep[], run: Run, reached: { id: string } | undefined): void {
  const tags = testedTags(run);
  for (const step of steps) {
    if (play.fault) return;
    play.workBudget.spend("step");
    const [self, target] = [combatantOf(play, run.user), reached && play.current(reached)];
    const isOnSelf = step.on === "self";
    const subject = isOnSelf ? self : target;
    if (!subject || (isOnSelf && run.done.has(step))) continue;
    if (!holds(play, step.if, { self, target, weapon: run.weapon, tags, secret: run.cause.secret })) continue;
    if (isOnSelf) run.done.add(step);
    if (subject.status !== "dead" || "note" in step || "heal" in step)
      runStep(play, step, isOnSelf ? { ...run, isArea: false } : run, subject);
  }
}

function combatantOf({ state }: Play, id: string | null): Combatant | undefined {
  return id === null ? undefined : state.combatants.get(id);
}

/** Steps that follow each other on one creature share a passage. */
function passageFor(play: Play, subject: Combatant, { cause }: Use): Passage {
  const last = play.report.passages.at(-1);
  const isOpen = last instanceof Passage && last.cause === cause && last.subject.id === subject.id;
  return isOpen ? last : play.passage(subject, cause);
}

function runStep(play: Play, step: AbilityStep, run: Run, subject: Combatant): void {
  const passage = passageFor(play, subject, run);
  const { secret } = run.cause;
  if ("save" in step) runSave(passage, step, run);
  else if ("check" in step) runCheck(passage, step, run);
  else if ("attack" in step || "strike" in step) runAttack(passage, step, run);
  else if ("damage" in step) runDamage(passage, step.damage, run, step.share && shares[step.share]);
  else if ("give" in step) runGive(passage, step, run);
  else if ("remove" in step) endConditions(passage, (each) => each.id === step.remove && (!secret || each.secret));
  else if ("restore" in step)
    changeResources(passage, ({ id, max }) => (id === step.restore ? (step.amount ?? max) : 0));
  else if ("note" in step) {
    const user = combatantOf(play, run.user) ?? subject;
    passage.note(guarded(whoReadsSheet(play.state, user), `For the GM to rule on: ${step.note.replace(/\.$/, "")}`));
  } else if (secret) passage.note(wouldShow);
  else if ("heal" in step) mend(passage, step);
  else if ("recharge" in step) runRecharge(passage, step.recharge);
  else if ("reduce" in step) runReduce(passage, step, run);
  else {
    const pusher = combatantOf(play, run.cause.source);
    // A passage of its own, since the creature may end where fewer can see it.
    push(play.passage(subject, { ...run.cause }), pusher, run.origin ?? pusher ?? subject, step.push);
  }
}

const shares = { half: 1 / 2, double: 2 };

const wouldShow = "A step that would give the silence away is left to the GM";

export function isUntouched(passage: Passage, tags: readonly string[]): boolean {
  const { play, subject } = passage;
  const tag = tags.find((each) => play.ruleset.isImmune?.(subject, each, play.settings));
  if (tag) passage.note(passage.defence(`Immune to ${tag}, so it is untouched`, "It is untouched"), { house: true });
  return tag !== undefined;
}

function runSave(passage: Passage, step: SaveStep, outer: Run): void {
  const { play, subject } = passage;
  if (step.tags && isUntouched(passage, step.tags)) return;
  const run = step.tags ? { ...outer, tags: [...new Set([...outer.tags, ...step.tags])] } : outer;
  const profile = step.damage === undefined ? undefined : play.ruleset.parseProfile(step.damage, play.settings);
  const tags = [...run.tags, ...((profile && !isRefusal(profile) && play.ruleset.tagsOf?.(profile)) || [])];
  const target = combatantOf(play, run.cause.source);
  const degree = rollSave(passage, step.save, step.dc, { target, tags, weapon: run.weapon, secret: run.cause.secret });
  if (step.damage !== undefined && degree.share > 0) runDamage(passage, step.damage, run, degree.share);
  const branch = step[degree.branch] ?? (degree === degrees[0] ? step.onFailure : undefined);
  if (branch) runList(play, branch, { ...run, dc: step.dc }, subject);
}

function runCheck(passage: Passage, step: CheckStep, run: Run): void {
  const { play, subject } = passage;
  const user = combatantOf(play, run.user);
  if (!user) return;
  const degree = rollCheck(passage, user, step, { tags: run.tags, weapon: run.weapon, secret: run.cause.secret });
  const branch = step[degree.branch] ?? step[isSuccess(degree) ? "onSuccess" : "onFailure"];
  if (branch) runList(play, branch, { ...run, dc: Math.max(0, dcOf(play, step.check)) }, subject);
}

function runRecharge(passage: Passage, id: string): void {
  const { play, subject } = passage;
  const wait = subject.recharging.find(({ ability }) => ability === id);
  const name = subject.abilities.find((each) => each.id === id)?.name;
  if (!wait || !name) return;
  play.update(subject, { recharging: subject.recharging.filter((each) => each !== wait) });
  passage.note(
    guarded(wait.secret ? whoControls(subject) : whoReadsSheet(play.state, subject), `${name} is ready again`),
  );
}

function runDamage(passage: Passage, text: string, run: Run, share = 1): void {
  const { play, subject: target } = passage;
  const user = combatantOf(play, run.user);
  const profile = play.ruleset.parseProfile(text, play.settings, user?.sheet);
  if (isRefusal(profile)) {
    passage.note(`No damage, since its profile no longer reads: ${profile.error.message}`);
    return;
  }
  const secret = run.cause.secret || (reachOf(play, profile).secret ?? false);
  const cause = share === 1 && secret === run.cause.secret ? run.cause : { ...run.cause, secret, share };
  const from = nearestSquare(run.origin ?? user ?? target, target.at);
  const at = nearestSquare(target, from);
  play.ruleset.strike(play, { profile, attack: undefined, result: "hit", target, from, at, cause, isArea: run.isArea });
}

function runAttack(passage: Passage, step: StrikeStep | AttackStep, run: Run): void {
  const { play, subject } = passage;
  const { counts = 1, onHit = [], onCritical = [] } = step;
  const user = combatantOf(play, run.user);
  // A reaction to its first strike may have downed it.
  if (!user || (run.wasUp && user.status !== "up")) return;
  const attacks = run.isReaction ? 0 : step.samePenalty ? run.attacksBefore : user.spent.attacks;
  const swing = swingOf(play, { ...user, spent: { ...user.spent, attacks } }, subject, step, run);
  if (isRefusal(swing))
    passage.note(guarded(whoControls(user), `No strike. ${swing.error.message.replace(/\.$/, "")}`));
  else if (run.cause.secret && !swing.reach.secret) passage.note(wouldShow);
  else {
    const landed = attackWith(play, swing, run.isReaction, onHit.length + onCritical.length > 0);
    if (!run.isReaction && !swing.reach.lands) charge(play, user, { attacks: counts });
    if (!landed) return;
    const after = { ...run, ...(!swing.weaponless && useOfWeapon(play, swing, landed)), cause: landed.cause };
    for (const victim of landed.victims) runList(play, onHit, after, victim);
    for (const victim of landed.critical) runList(play, onCritical, after, victim);
  }
}

/** An attack, and then its weapon's own steps on whoever it hit. Gives those, if any steps are to follow. */
export function attackWith(play: Play, swing: Swing, isReaction = false, hasMoreSteps = false): Landed | undefined {
  const { onHit = [], onCritical = [] } = swing.weapon;
  const landed = land(play, swing, isReaction, hasMoreSteps || onHit.length + onCritical.length > 0);
  if (!landed) return undefined;
  const use = { ...useOfWeapon(play, swing, landed), isReaction };
  runSteps(play, onHit, use, landed.victims);
  if (landed.critical.length > 0) runSteps(play, onCritical, use, landed.critical);
  return landed;
}

function useOfWeapon(play: Play, swing: Swing, { cause, tags }: Landed): Use {
  const { attacker, weapon, profile } = swing;
  const reach = play.ruleset.rangeOf(weapon, profile, play.settings);
  return { name: weapon.name, user: attacker.id, cause, tags, reach, weapon: weapon.id, isArea: swing.reach.lands };
}

function runGive(passage: Passage, { give: given, value = 1, rounds, until, adds }: GiveStep, run: Run): void {
  const { play, subject } = passage;
  const rule = typeof given === "string" ? conditionsById(play.ruleset, play.settings).get(given) : given;
  if (!rule) {
    passage.note(`This table no longer has the condition "${given}"`);
    return;
  }
  const details: Infliction = { value, rounds: typeof rounds === "string" ? rollRounds(passage, rounds) : rounds };
  if (typeof given !== "string") {
    play.workBudget.spend("character", JSON.stringify(given).length);
    details.rule = given;
  }
  if (until) {
    details.turnEnds = play.inFight && whoseTurn(play.clock) === subject.id ? 2 : 1;
    details.why = "until its next turn ends";
  }
  if (run.dc !== undefined) details.dc = run.dc;
  if (rule.holds) details.reach = run.reach;
  if (run.tags.length > 0 && (rule.shakeOff || rule.escape)) details.tags = run.tags;
  const secret = run.cause.secret;
  const had = adds && !rule.stacks && subject.conditions.find((each) => areAlike(each, { id: rule.id, secret }));
  if (had)
    Object.assign(details, { value: Math.min(limits.number, value + (had.value ?? 1)), rounds: had.timer?.rounds });
  give(passage, rule, details);
}

function rollRounds(passage: Passage, text: string): number {
  const amount = readAmount(text);
  if (isRefusal(amount)) return 1;
  const dice = passage.dice("recharge", amount);
  const rounds = Math.max(1, sumOf(dice) + amount.bonus);
  if (dice.length > 0) passage.test({ label: "Duration", dice, outcome: plural(rounds, "round") });
  return rounds;
}

/** Gives a condition, and runs its stage if it has any. */
export function give(passage: Passage, rule: ConditionInfo, { value = 1, ...details }: Infliction): void {
  const instance = inflict(passage, rule, { ...details, value: Math.min(value, rule.stages?.length ?? value) });
  if (instance) runStage(passage, instance);
}

export function runStage({ play, subject }: Passage, instance: Condition): void {
  const steps = stageOf(ruleOf(play, instance), instance.value)?.do;
  if (steps) runSteps(play, steps, useOfCondition(subject, instance), [subject]);
}

/** To a condition's steps, as to its modifiers, "self" is its bearer. */
export function useOfCondition(bearer: Combatant, instance: Condition): Use {
  const { label, tags = [], reach = 1, dc } = instance;
  return { name: label, user: bearer.id, cause: causeOf(instance), tags, reach, dc };
}

function runReduce(passage: Passage, { reduce }: StepWith<"reduce">, run: Run): void {
  const amount = readAmount(reduce);
  if (isRefusal(amount)) return;
  const dice = passage.dice("damage", amount);
  const total = Math.max(0, sumOf(dice) + amount.bonus);
  if (dice.length > 0) passage.test({ label: run.name, dice, outcome: `takes off up to ${total}` });
  run.reduce?.(total);
}
