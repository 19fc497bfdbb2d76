import { averageOf } from "../../dice/expression.ts";
import type { Passage } from "../../engine/passage.ts";
import { areAlike, cure, endConditions, inflict, instancesOf } from "../../mechanics/conditions.ts";
import { isRefusal } from "../../refusal.ts";
import type { Combatant, Condition } from "../../state/records.ts";
import { whoKnowsOf } from "../../visibility/audience.ts";
import { guarded, say } from "../../visibility/report.ts";
import { capitalised, slug } from "../../wording.ts";
import { Defences } from "./defences.ts";
import type { D20Game, D20Rules } from "./game.ts";
import { deliveryTags } from "./lexicon.ts";
import { formatProfile, type Part, type Profile, withoutTags } from "./profile.ts";
import { parseProfile } from "./profile-parser.ts";

export function persistentId(type: string): string {
  return `persistent-${slug(type)}`;
}

export function isPersistent({ profile }: Condition): boolean {
  return profile !== undefined;
}

/** Secret persistent damage is left out: nobody can treat what nobody knows of. */
export function knownPersistent(bearer: Combatant, type: string): Condition | undefined {
  return instancesOf(bearer, persistentId(type)).find(({ secret }) => !secret);
}

/** What a condition deals, if it is persistent damage. */
export function profileOf<G extends D20Game>(
  { lexicon }: D20Rules<G>,
  { profile }: Condition,
  settings: G["settings"],
): Profile | undefined {
  const read = profile === undefined ? undefined : parseProfile(profile, lexicon, settings);
  return isRefusal(read) ? undefined : read;
}

export function averageDamage(profile: Profile | undefined): number {
  return profile?.parts.reduce((sum, { amount }) => sum + averageOf(amount), 0) ?? 0;
}

/** One that ends on leaving a cloud is sure to last only as long as another from the same cloud. */
export function outlasts(one: Pick<Condition, "cloud">, other: Pick<Condition, "cloud">): boolean {
  return one.cloud === undefined || one.cloud === other.cloud;
}

/** Of persistent damage of one type, only that with the highest average counts, or on a tie the newest. */
export function inForce<G extends D20Game>(
  rules: D20Rules<G>,
  conditions: readonly Condition[],
  settings: G["settings"],
): Condition[] {
  const strongest: Condition[] = [];
  const strength = (condition: Condition): number => averageDamage(profileOf(rules, condition, settings));
  for (const condition of conditions.filter(isPersistent)) {
    const place = strongest.findIndex((each) => areAlike(each, condition));
    const holder = strongest[place];
    if (!holder) strongest.push(condition);
    else if (strength(condition) >= strength(holder)) strongest[place] = condition;
  }
  return conditions.filter((condition) => !isPersistent(condition) || strongest.includes(condition));
}

interface Attachment {
  /** The hit's other parts dealt nothing. */
  isNegated: boolean;
  /** The cloud that it ends on leaving. */
  cloud: string | undefined;
}

export function attachPersistent<G extends D20Game>(
  rules: D20Rules<G>,
  passage: Passage<G>,
  profile: Profile,
  attachment: Attachment,
): void {
  if (passage.subject.status === "dead") return;
  const { tags, percents } = withoutTags(profile, deliveryTags);
  for (const part of profile.parts.filter(({ kind }) => kind === "persistent")) {
    attachPart(rules, passage, part, { parts: [part], tags, percents, materials: [] }, attachment);
  }
}

function attachPart<G extends D20Game>(
  rules: D20Rules<G>,
  passage: Passage<G>,
  { type }: Part,
  lasting: Profile,
  { isNegated, cloud }: Attachment,
): void {
  const { settings } = passage.play;
  const house = rules.borrowsRules;
  const id = persistentId(type);
  const label = rules.persistentLabels?.[type] ?? `Persistent ${capitalised(type)}`;
  const rivals = passage.subject.conditions.filter((each) => areAlike(each, { id, secret: passage.cause.secret }));
  const isStronger = (rival: Condition): boolean =>
    averageDamage(profileOf(rules, rival, settings)) > averageDamage(lasting);
  const better = rivals.find((rival) => isStronger(rival) && outlasts(rival, { cloud }));
  const excuse =
    new Defences(rules, passage, lasting).immunityToType(type) ?? (isNegated ? "the hit dealt nothing" : undefined);
  if (excuse) passage.note(say`No ${label}: ${excuse}`, { house });
  else if (better) {
    const whoKnows = whoKnowsOf(passage.play.state, better);
    passage.note(guarded(whoKnows, `Already has ${label} with a higher average`), { house });
  } else {
    const beaten = rivals.filter((rival) => !isStronger(rival) && outlasts({ cloud }, rival));
    endConditions(passage, (each) => beaten.includes(each), "a newer one takes its place");
    const profile = formatProfile(lasting);
    const details = { rounds: settings.persistentRounds, profile, why: profile, house };
    inflict(passage, { id, label, stacks: true }, { ...details, ...(cloud !== undefined && { cloud }) });
  }
}

export function rollFlatCheck<G extends D20Game>(
  passage: Passage<G>,
  condition: Condition,
  { dc, house }: { dc: number; house: boolean },
): void {
  const die = passage.die("check", 20);
  const isPassed = die.face >= dc;
  const outcome = isPassed ? "passed" : "failed";
  passage.test({ label: "Flat check", dice: [die], needs: dc, numbersOf: null, outcome, house });
  if (isPassed) cure(passage, condition);
}

/** Any magical healing ends bleed. */
export function staunch<G extends D20Game>(passage: Passage<G>): void {
  endConditions(passage, ({ id }) => id === persistentId("bleed"), "magical healing");
}

/** House ruling: no time passes outside a fight, but nothing burns or bleeds through a long rest. */
export function outlastPersistent<G extends D20Game>(passage: Passage<G>): void {
  endConditions(passage, isPersistent, "it has run its course");
}
