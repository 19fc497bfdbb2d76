import type { Member } from "../protocol/calls.ts";
import type { Envelope } from "../protocol/commands.ts";
import { changesBetween } from "../state/draft.ts";
import { clockOf } from "../state/state.ts";
import { gm } from "../visibility/audience.ts";
import { addSeatsOf, type PerAudience, valueFor, valuesFor } from "../visibility/per-audience.ts";
import type { Heading, Projection } from "../visibility/projection.ts";
import { type Transition, viewChangesOf } from "../visibility/view-changes.ts";
import type { Checkpoint, Outcome } from "./checkpoint.ts";
import { countsAfter } from "./entry.ts";
import type { Ruleset } from "./ruleset.ts";

// A GM places a monster and only then covers it with fog. If each step went into the public log, whoever joined later
// could read it there. So what is prepared while nobody watches is stored for the GM alone, and the others later get
// one entry, the disclosure, with the net change.

/** These are addressed to the others, whenever they come to read them. */
const messages = ["chat", "roll", "show", "allow", "deny"];

export function isPreparation(
  { role }: Member,
  { type }: Envelope,
  { before, after }: Pick<Transition, "before" | "after">,
): boolean {
  return role === "gm" && !messages.includes(type) && clockOf(before).round === 0 && clockOf(after).round === 0;
}

/** Whether anyone but the GM sees the entry. */
export function hasAudience({ heading }: Projection): boolean {
  return heading.public !== undefined || heading.seats !== undefined;
}

export function forGmAlone({ heading, ledger, cues, changes }: Projection): Projection {
  const alone = <T extends object>(parts: PerAudience<T>[]): PerAudience<T>[] =>
    valuesFor(parts, gm).map((value) => ({ gm: value }));
  return { heading: { gm: valueFor(heading, gm) }, ledger: alone(ledger), cues: alone(cues), changes: alone(changes) };
}

const disclosureType = "disclose";

/** Whether it is one that `disclose` makes. The GM does not see it, so it must change nothing. */
export function isDisclosure({
  command,
  changes,
}: {
  command: { type: string };
  changes: readonly unknown[];
}): boolean {
  return command.type === disclosureType && changes.length === 0;
}

const told: Heading = { type: "event", text: "The GM has prepared the table." };

/** The entry that shows the others what was withheld, if they would see any difference. It is not in the GM's log. */
export function disclose(ruleset: Ruleset, { state, head, shown }: Checkpoint, time: number): Outcome | undefined {
  if (!shown) return undefined;
  const changes = viewChangesOf({ ruleset, before: shown, after: state, changes: changesBetween(shown, state) })
    .filter((part) => part.public || part.seats)
    .map(withoutGm);
  if (changes.length === 0) return undefined;
  const heading: PerAudience<Heading> = changes.some((part) => part.public)
    ? { public: told, gm: null }
    : { seats: Object.fromEntries(Array.from(addSeatsOf(changes, new Set()), (seat) => [seat, told])) };
  const projection = { heading, ledger: [], cues: [], changes };
  const seq = head.seq + 1;
  const next = { ...head, seq, counts: countsAfter(head.counts, projection), withheld: false };
  const entry = { seq, time, sender: "gm", command: { type: disclosureType }, changes: [], projection, head: next };
  return { state, head: next, shown: undefined, entry: { ...entry, beneath: null } };
}

function withoutGm<T extends object>({ gm: forGm, ...part }: PerAudience<T>): PerAudience<T> {
  return Object.values(part.seats ?? {}).includes("gm") ? { ...part, gm: forGm } : part;
}
