import { conditionsOn } from "../engine/known-conditions.ts";
import type { Cause, Passage } from "../engine/passage.ts";
import type { Play } from "../engine/play.ts";
import type { ConditionInfo } from "../engine/ruleset.ts";
import type { Step } from "../ledger/steps.ts";
import { limits } from "../limits.ts";
import { isSameJson } from "../protocol/plain-json.ts";
import type { Combatant, Condition, Game } from "../state/records.ts";
import { gmOnly, whoKnowsOf } from "../visibility/audience.ts";
import { slug } from "../wording.ts";

export function instancesOf({ conditions }: Combatant, id: string): Condition[] {
  return conditions.filter((condition) => condition.id === id);
}

export function hasCondition(combatant: Combatant, id: string): boolean {
  return instancesOf(combatant, id).length > 0;
}

export function causeOf({ label, source, secret }: Condition): Cause {
  return { title: label, source, secret };
}

export function isCalled({ id, label }: { id: string; label: string }, name: string): boolean {
  return id === slug(name) || slug(label) === slug(name);
}

type Effect = "stopsActing" | "stopsMoving" | "stopsReacting" | "seenThroughSmoke";

/** The first of the combatant's conditions that has the effect. A secret one counts only for the GM's commands. */
export function conditionThat(play: Play, effect: Effect, combatant: Combatant): ConditionInfo | undefined {
  if (combatant.conditions.length === 0) return undefined;
  const has = (rule: ConditionInfo) => rule[effect] || (effect !== "seenThroughSmoke" && rule.stopsActing);
  return conditionsOn(play, combatant).find(
    ({ rule, instance }) => has(rule) && (!instance.secret || play.senderSees(gmOnly)),
  )?.rule;
}

/** Whether it has gone down, or been given a condition with this effect, since it was as given. */
export function isStopped(play: Play, was: Combatant, effect: "stopsActing" | "stopsMoving"): boolean {
  const is = play.current(was);
  if (is === was) return false;
  if (is.status !== was.status && is.status !== "up") return true;
  return conditionThat(play, effect, is) !== undefined && !conditionThat(play, effect, was);
}

export interface Infliction extends Partial<Omit<Condition, "id" | "label" | "instance" | "timer" | "ticked">> {
  /** Absent: until it is removed. */
  rounds?: number | undefined;
  why?: string;
  house?: boolean;
}

/**
 * Gives the subject a condition, whose origin is by default the passage's. A secret one is kept apart from a known.
 * Gives back the instance that it then has, if it took hold.
 */
export function inflict<G extends Game>(
  passage: Passage<G>,
  info: ConditionInfo,
  { rounds, why, house, ...more }: Infliction = {},
): Condition | undefined {
  const { play, subject, cause } = passage;
  const { id, label, stacks, secret = false } = info;
  const excuse = play.ruleset.shrugsOff?.(subject, id, play.settings, info);
  if (excuse) {
    passage.note(`No ${label}: ${excuse}`);
    return undefined;
  }
  const given: Condition = {
    id,
    label,
    instance: nextInstance(subject, secret || cause.secret),
    timer: rounds === undefined ? null : play.timer(rounds),
    source: cause.source,
    secret: secret || cause.secret,
    ...more,
  };
  const existing = stacks ? undefined : subject.conditions.find((each) => areAlike(each, given));
  const condition = existing ? merged(existing, given) : given;
  if (existing) {
    if (!isSameJson(condition, existing))
      play.update(subject, { conditions: subject.conditions.map((each) => (each === existing ? condition : each)) });
  } else if (subject.conditions.length < limits.conditions) {
    play.update(subject, { conditions: [...subject.conditions, condition] });
  } else play.exceed(`A combatant may have at most ${limits.conditions} conditions.`);

  const visibility = whoKnowsOf(play.state, given);
  const { value = 1 } = condition;
  const isRaised = !existing || value > (existing.value ?? 1);
  if (!isRaised && lengthOf(existing) > lengthOf(given))
    passage.write({ kind: "noted", text: `Already has ${label}, for longer` }, whoKnowsOf(play.state, existing));
  else if (isRaised || lengthOf(existing) < Infinity) {
    const shown = value > 1 || info.fades || info.stages ? `${label} ${value}` : label;
    const details = { ...(rounds !== undefined && { rounds }), ...(why && { why }), ...(house && { house }) };
    passage.write({ kind: "condition", condition: id, label: shown, gained: true, ...details }, visibility);
  }
  return condition;
}

const firstSecretInstance = 1_000_000_000;

/** Secret ones are numbered apart, or giving a known one again would be a change only while there is a secret. */
function nextInstance({ conditions }: Combatant, isSecret: boolean): number {
  const taken = conditions.map(({ instance }) => instance).filter((each) => isSecret || each < firstSecretInstance);
  return Math.max(isSecret ? firstSecretInstance : 0, ...taken) + 1;
}

function lengthOf({ timer, turnEnds }: Condition): number {
  return timer?.rounds ?? (turnEnds ? 1 : Infinity);
}

/** Given again, a condition that cannot stack is as strong and as long as the greater of the two. It is a seat's to remove only if all of it is. */
function merged(existing: Condition, given: Condition): Condition {
  const { turnEnds: _, seat, ...kept } = existing;
  // A timer set now is the last to count in each round, so with as many rounds left it is the later one.
  const { timer, turnEnds } = lengthOf(existing) > lengthOf(given) ? existing : given;
  const { value, rule, dc, tags, reach, source } = given;
  return {
    ...kept,
    timer,
    ...(turnEnds && { turnEnds }),
    ...(seat !== undefined && seat === given.seat && { seat }),
    ...(value && { value: Math.max(value, existing.value ?? 1) }),
    ...(rule && { rule }),
    ...(dc !== undefined && { dc }),
    ...(tags && { tags }),
    ...(reach !== undefined && { reach, source }),
  };
}

/** Changes one instance in place, with no step in the ledger. */
export function amend<G extends Game>(passage: Passage<G>, { instance }: Condition, fields: Partial<Condition>): void {
  const { play, subject } = passage;
  const conditions = subject.conditions.map((each) => (each.instance === instance ? { ...each, ...fields } : each));
  play.update(subject, { conditions });
}

export function endCondition<G extends Game>(passage: Passage<G>, id: string, why?: string): void {
  endConditions(passage, (condition) => condition.id === id, why);
}

/** Ends one instance. Lasting damage that came from several places is one condition, so all of that ends. */
export function cure<G extends Game>(passage: Passage<G>, condition: Condition, why?: string): void {
  const isPart = (each: Condition): boolean =>
    condition.profile === undefined ? each.instance === condition.instance : areAlike(each, condition);
  endConditions(passage, isPart, why);
}

/** A secret instance is kept apart from a known one. */
export function areAlike(a: Pick<Condition, "id" | "secret">, b: Pick<Condition, "id" | "secret">): boolean {
  return a.id === b.id && a.secret === b.secret;
}

/** Ends each of the subject's conditions that passes the test. */
export function endConditions<G extends Game>(
  passage: Passage<G>,
  ends: (condition: Condition) => boolean,
  why?: string,
): void {
  const { play, subject } = passage;
  const ending = subject.conditions.filter(ends);
  if (ending.length === 0) return;
  play.update(subject, { conditions: subject.conditions.filter((condition) => !ending.includes(condition)) });
  for (const condition of ending) {
    const { id, label, profile } = condition;
    const goesOn = profile && passage.subject.conditions.some((each) => areAlike(each, condition));
    const step: Step = goesOn
      ? { kind: "noted", text: `${profile} ends${why ? ` (${why})` : ""}, but ${label} from elsewhere goes on` }
      : { kind: "condition", condition: id, label, gained: false, ...(why && { why }) };
    passage.write(step, whoKnowsOf(play.state, condition));
  }
}
