import type { PassageView, Status, Step } from "../ledger/steps.ts";
import type { LogEntry } from "../protocol/log.ts";
import { recordOf, type View } from "../protocol/view.ts";
import { type LogSpan, standingIn } from "./fights.ts";
import { type Spending, spendingIn } from "./spending.ts";
import type { Timeline } from "./timeline.ts";

/** Damage after defences. */
export interface Harm {
  amount: number;
  /** What the game counts apart from the rest, such as CHP, by its name. */
  apart: Map<string, number>;
}

export interface Tally {
  id: string;
  name: string;
  /** To others. */
  dealt: Harm;
  taken: Harm;
  healed: number;
  criticals: number;
  downed: number;
}

export interface Fall {
  seq: number;
  round: number;
  name: string;
  status: Exclude<Status, "up">;
  /** Absent when it was nobody's doing, or the viewer could not see whose. */
  by?: string;
  /** The weapon or the condition. */
  cause: string;
}

export interface Recap {
  /** Whoever dealt most comes first. */
  tallies: Tally[];
  falls: Fall[];
  spending: Spending[];
}

/** What a span of a viewer's log comes to, leaving out whatever stands undone. */
export function recapOf(timeline: Timeline, { first, last }: LogSpan): Recap {
  const standing = standingIn(timeline.entries);
  const news = newsIn(standing);
  const tallies = new Map<string, Tally>();
  const falls: Fall[] = [];

  function tallyOf({ id, name }: { id: string; name: string }): Tally {
    const unharmed = (): Harm => ({ amount: 0, apart: new Map() });
    const tally = tallies.get(id) ?? {
      id,
      name,
      dealt: unharmed(),
      taken: unharmed(),
      healed: 0,
      criticals: 0,
      downed: 0,
    };
    tallies.set(id, tally);
    tally.name = name;
    return tally;
  }

  function count(
    { subject, source, title, steps }: PassageView,
    statuses: Map<string, Status>,
    before: View,
    after: View,
  ): void {
    if (!subject) return;
    const attacker = (): Tally | undefined => (source && source.id !== subject.id ? tallyOf(source) : undefined);
    const critic = steps.some(isCritical) && attacker();
    if (critic) critic.criticals++;
    for (const step of steps) {
      if (step.kind === "dealt") for (const harm of [tallyOf(subject).taken, attacker()?.dealt]) add(harm, step);
      else if (step.kind === "revealed") tallyOf(subject).taken.amount += news.get(step) ?? 0;
      else if (step.kind === "healed") tallyOf(subject).healed += step.amount;
      else if (step.kind === "status") {
        const was = statuses.get(subject.id) ?? recordOf(before.combatants, subject.id)?.status ?? "up";
        statuses.set(subject.id, step.status);
        if (step.status === "up" || was === "dead") continue;
        const by = attacker();
        if (by && was === "up") by.downed++;
        const round = after.round || before.round;
        falls.push({
          seq: after.seq,
          round,
          name: subject.name,
          status: step.status,
          ...(by && { by: by.name }),
          cause: title,
        });
      }
    }
  }

  const entries = [...standing].filter(({ seq }) => seq >= first && seq <= last);
  for (const entry of entries) {
    const [before, after] = [timeline.at(entry.seq - 1).view, timeline.at(entry.seq).view];
    const statuses = new Map<string, Status>();
    for (const passage of entry.ledger) count(passage, statuses, before, after);
  }
  const ranked = [...tallies.values()].sort(
    (a, b) => b.dealt.amount - a.dealt.amount || b.taken.amount - a.taken.amount,
  );
  return { tallies: ranked, falls, spending: spendingIn(timeline, entries) };
}

/** How much of each revealed amount is new to the viewer, who may have seen some of it dealt in secret. */
function newsIn(entries: Iterable<LogEntry>): Map<Step, number> {
  const news = new Map<Step, number>();
  const known = new Map<string, number>();
  for (const { subject, secret, steps } of [...entries].flatMap(({ ledger }) => ledger)) {
    if (!subject) continue;
    for (const step of steps) {
      const had = known.get(subject.id) ?? 0;
      if (step.kind === "dealt" && secret) known.set(subject.id, had + step.amount);
      else if (step.kind === "revealed") {
        news.set(step, Math.max(0, step.amount - had));
        known.delete(subject.id);
      }
    }
  }
  return news;
}

export function isCritical(step: Step): boolean {
  return step.kind === "tested" && step.mark === "critical";
}

function add(harm: Harm | undefined, { amount, apart }: Step & { kind: "dealt" }): void {
  if (!harm || amount === 0) return;
  if (apart === undefined) harm.amount += amount;
  else harm.apart.set(apart, (harm.apart.get(apart) ?? 0) + amount);
}
