import { knownConditions } from "../engine/known-conditions.ts";
import type { Passage } from "../engine/passage.ts";
import type { ConditionInfo, Ruleset } from "../engine/ruleset.ts";
import type { Step } from "../ledger/steps.ts";
import { limits } from "../limits.ts";
import type { Combatant, Condition, Game } from "../state/records.ts";
import { whoKnowsOf } from "../visibility/audience.ts";

export function instancesOf({ conditions }: Combatant, id: string): Condition[] {
  return conditions.filter((condition) => condition.id === id);
}

export function hasCondition(combatant: Combatant, id: string): boolean {
  return instancesOf(combatant, id).length > 0;
}

/** The first of the combatant's conditions that has the given effect. */
export function conditionThat<G extends Game>(
  effect: "stopsActing" | "seenThroughSmoke",
  combatant: Combatant<G>,
  ruleset: Ruleset<G>,
  settings: G["settings"],
): ConditionInfo | undefined {
  if (combatant.conditions.length === 0) return undefined;
  return knownConditions(ruleset, settings).find((info) => info[effect] && hasCondition(combatant, info.id));
}

export interface Infliction extends Partial<Pick<Condition, "profile" | "cloud" | "source" | "secret">> {
  /** Absent: until it is removed. */
  rounds?: number | undefined;
  why?: string;
  house?: boolean;
}

/** Gives the subject a condition, whose origin is by default the passage's. A secret one is kept apart from a known. */
export function inflict<G extends Game>(
  passage: Passage<G>,
  { id, label, stacks, secret = false }: Pick<ConditionInfo, "id" | "label" | "stacks" | "secret">,
  { rounds, why, house, ...more }: Infliction = {},
): void {
  const { play, subject, cause } = passage;
  const excuse = play.ruleset.shrugsOff?.(subject, id, play.settings, { id, label });
  if (excuse) {
    passage.note(`No ${label}: ${excuse}`);
    return;
  }
  const condition: Condition = {
    id,
    label,
    instance: Math.max(0, ...subject.conditions.map(({ instance }) => instance)) + 1,
    timer: rounds === undefined ? null : play.timer(rounds),
    source: cause.source,
    secret: secret || cause.secret,
    ...more,
  };
  const existing = stacks ? undefined : subject.conditions.find((each) => areAlike(each, condition));
  // A timer set now is the last to count in each round, so with as many rounds left it is the later one.
  if (existing && (existing.timer?.rounds ?? Infinity) > (rounds ?? Infinity)) {
    passage.write({ kind: "noted", text: `Already has ${label}, for longer` }, whoKnowsOf(play.state, existing));
    return;
  }
  if (existing && !existing.timer) return;
  if (existing) amend(passage, existing, { timer: condition.timer });
  else if (subject.conditions.length < limits.conditions) {
    play.update(subject, { conditions: [...subject.conditions, condition] });
  } else play.exceed(`A combatant may have at most ${limits.conditions} conditions.`);
  const details = { ...(rounds !== undefined && { rounds }), ...(why && { why }), ...(house && { house }) };
  passage.write(
    { kind: "condition", condition: id, label, gained: true, ...details },
    whoKnowsOf(play.state, condition),
  );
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
