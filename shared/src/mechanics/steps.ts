// Runs the steps of an ability, a weapon, a healing item, a cloud or a condition.
import { layShape } from "../board/shapes.ts";
import { type Footprint, nearestSquare } from "../board/square.ts";
import { sumOf } from "../dice/dice.ts";
import { conditionsById, ruleOf, stageOf } from "../engine/known-conditions.ts";
import { type Cause, Passage } from "../engine/passage.ts";
import type { Play } from "../engine/play.ts";
import type { ConditionInfo } from "../engine/ruleset.ts";
import { outcomesOf } from "../ledger/outcomes.ts";
import { limits } from "../limits.ts";
import type { AbilityStep, GiveStep, Grant, SaveStep } from "../protocol/steps.ts";
import { isRefusal } from "../refusal.ts";
import type { Combatant, Condition } from "../state/records.ts";
import { whoseTurn } from "../state/state.ts";
import { whoControls, whoReadsSheet } from "../visibility/audience.ts";
import { guarded } from "../visibility/report.ts";
import { holds } from "./ability-tests.ts";
import { spend } from "./actions.ts";
import { aimAt, findLine } from "./aim.ts";
import { checkUsable, findWeapon, isDirected, reachOf, resolveAttack, type Swing } from "./attack.ts";
import { causeOf, endConditions, type Infliction, inflict } from "./conditions.ts";
import { mend } from "./healing.ts";
import { caughtIn } from "./occupancy.ts";
import { push } from "./push.ts";
import { readAmount } from "./references.ts";
import { changeResources, checkSpends } from "./resources.ts";
import { degrees, rollSave } from "./saves.ts";

/** What steps are run for. */
export interface Use {
  name: string;
  /** Whom `on: "self"` means. A cloud may outlast its maker. */
  user: string | null;
  cause: Cause;
  tags: readonly string[];
  /** How far off its user may be, for a condition that holds. */
  reach: number;
  weapon?: string;
  /** Where a push comes from, if not from the cause's source. */
  origin?: Footprint;
  /** Of the save that these steps follow from. */
  dc?: number | undefined;
  /** Its strikes neither take nor add to the multiple attack penalty. */
  isReaction?: boolean | undefined;
  reduce?: ((amount: number) => void) | undefined;
}

interface Run extends Use {
  /** The steps on the user that have had their one run. */
  done: Set<AbilityStep>;
  wasUp: boolean;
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
  const run = { ...use, done: new Set<AbilityStep>(), wasUp: combatantOf(play, use.user)?.status === "up" };
  for (const creature of reached.length > 0 ? reached : [undefined]) runList(play, steps, run, creature);
  depths.set(play, depth);
}

function runList(play: Play, steps: readonly AbilityStep[], run: Run, reached: { id: string } | undefined): void {
  for (const step of steps) {
    if (play.fault) return;
    play.workBudget.spend("step");
    const [self, target] = [combatantOf(play, run.user), reached && play.current(reached)];
    const isOnSelf = step.on === "self";
    const subject = isOnSelf ? self : target;
    if (!subject || (isOnSelf && run.done.has(step))) continue;
    if (!holds(play, step.if, { self, target, weapon: run.weapon, tags: run.tags, secret: run.cause.secret })) continue;
    if (isOnSelf) run.done.add(step);
    if (subject.status !== "dead" || "note" in step || "heal" in step) runStep(play, step, run, subject);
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
  else if ("damage" in step) runDamage(passage, step.damage, run);
  else if ("strike" in step) runStrike(passage, step, run);
  else if ("give" in step) runGive(passage, step, run);
  else if ("remove" in step) endConditions(passage, (each) => each.id === step.remove && (!secret || each.secret));
  else if ("restore" in step)
    changeResources(passage, ({ id, max }) => (id === step.restore ? (step.amount ?? max) : 0));
  else if ("note" in step) {
    const user = combatantOf(play, run.user) ?? subject;
    passage.note(guarded(whoReadsSheet(play.state, user), `For the GM to rule on: ${step.note.replace(/\.$/, "")}`));
  } else if (secret) passage.note(wouldShow);
  else if ("heal" in step) mend(passage, step);
  else if ("reduce" in step) runReduce(passage, step, run);
  else {
    const pusher = combatantOf(play, run.cause.source);
    // A passage of its own, since the creature may end where fewer can see it.
    push(play.passage(subject, { ...run.cause }), pusher, run.origin ?? pusher ?? subject, step.push);
  }
}

const wouldShow = "A step that would give the silence away is left to the GM";

function runSave(passage: Passage, step: SaveStep, run: Run): void {
  const { play, subject } = passage;
  const profile = step.damage === undefined ? undefined : play.ruleset.parseProfile(step.damage, play.settings);
  const tags = [...run.tags, ...((profile && !isRefusal(profile) && play.ruleset.tagsOf?.(profile)) || [])];
  const target = combatantOf(play, run.cause.source);
  const degree = rollSave(passage, step.save, step.dc, { target, tags, weapon: run.weapon, secret: run.cause.secret });
  if (step.damage !== undefined && degree.share > 0) runDamage(passage, step.damage, run, degree.share);
  const branch = step[degree.branch] ?? (degree === degrees[0] ? step.onFailure : undefined);
  if (branch) runList(play, branch, { ...run, dc: step.dc }, subject);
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
  play.ruleset.strike(play, { profile, attack: undefined, result: "hit", target, from, at, cause });
}

function runStrike(passage: Passage, step: StepWith<"strike">, run: Run): void {
  const { play, subject: target } = passage;
  const user = combatantOf(play, run.user);
  const armed = user && findWeapon(play, user, step.strike);
  // A reaction to its first strike may have downed it.
  if (!user || !armed || isRefusal(armed) || (run.wasUp && user.status !== "up")) return;
  const { weapon, profile } = armed;
  const [aim, reach] = [aimAt(target), reachOf(play, profile)];
  if (run.cause.secret && !reach.secret) {
    passage.note(wouldShow);
    return;
  }
  const range = play.ruleset.rangeOf(weapon, profile, play.settings);
  const line =
    checkUsable(play, user, weapon, target) ??
    checkSpends(play, user, [weapon.spends]) ??
    findLine(play, user, aim, { range, line: reach.throughWalls ? "none" : "sight" });
  if (isRefusal(line)) {
    passage.note(guarded(whoControls(user), `No strike. ${line.error.message.replace(/\.$/, "")}`));
    return;
  }
  const grants: Grant[] = [
    { to: "attack", by: step.modifier ?? 0 },
    { to: "damage", extra: step.extra },
  ];
  const sources = [{ label: run.name, grants, whoKnows: whoReadsSheet(play.state, user) }];
  const attacker = run.isReaction ? { ...user, spent: { ...user.spent, attacks: 0 } } : user;
  const ability = { tags: run.tags, sources };
  attackWith(play, { attacker, ...armed, nonlethal: false, situation: 0, aim, reach, line, ability }, run);
  if (!run.isReaction && !reach.lands) spend(play, user, { attacks: step.counts ?? 1 });
}

/** An attack, and then its weapon's own steps on whoever it hit. */
export function attackWith(play: Play, swing: Swing, { isReaction }: Pick<Use, "isReaction"> = {}): void {
  const { attacker, weapon, profile, aim } = swing;
  const { name, id, onHit = [], onCritical = [] } = weapon;
  if (
    !play.intent.forced &&
    aim.target &&
    !holds(play, weapon.if, { self: attacker, target: aim.target, weapon: id })
  ) {
    play.announce(`${attacker.name}'s ${name} has no effect`, whoControls(attacker), { actor: attacker });
    return;
  }
  const { passages } = play.report;
  const first = passages.length;
  const { result, cause, tags } = resolveAttack(play, swing);
  if (result === "miss" || onHit.length + onCritical.length === 0) return;
  // In some games it is the victim's save, and not the attack roll, that makes a critical.
  const outcomes = outcomesOf(passages.slice(first).flatMap((passage) => passage.viewFor(() => true) ?? []));
  const victims = victimsOf(play, swing);
  const critical = victims.filter((victim) => result === "critical" || outcomes.get(victim.id)?.critical);
  const reach = play.ruleset.rangeOf(weapon, profile, play.settings);
  const use = { name, user: attacker.id, cause, tags, reach, weapon: id, isReaction };
  runSteps(play, onHit, use, victims);
  if (critical.length > 0) runSteps(play, onCritical, use, critical);
}

function victimsOf(play: Play, { attacker, aim, reach, line }: Swing): Combatant[] {
  const [ring] = reach.rings;
  if (!reach.lands || !ring) return aim.target ? [aim.target] : [];
  const area = layShape(ring.shape, line.from, isDirected(reach) ? line.to : (line.stop ?? line.to));
  const caught = caughtIn(play, area).map(({ combatant }) => combatant);
  return caught.filter(({ id }) => id !== attacker.id || !isDirected(reach));
}

function runGive(passage: Passage, { give: given, value = 1, rounds, until }: GiveStep, run: Run): void {
  const { play, subject } = passage;
  const rule = typeof given === "string" ? conditionsById(play.ruleset, play.settings).get(given) : given;
  if (!rule) {
    passage.note(`This table no longer has the condition "${given}"`);
    return;
  }
  const details: Infliction = { value, rounds };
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
  give(passage, rule, details);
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
