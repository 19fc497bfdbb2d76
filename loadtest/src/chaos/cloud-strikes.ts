import { formatSquare } from "@affray/shared/board/square";
import { type Entry, logEntryFor } from "@affray/shared/engine/entry";
import { directionOf } from "@affray/shared/engine/history";
import { applyChanges } from "@affray/shared/state/draft";
import { clockOf, type State, whoseTurn } from "@affray/shared/state/state";
import { gm } from "@affray/shared/visibility/audience";

/** One round so far. A ledger names a cloud by its centre, which several can share. */
interface Round {
  clouds: ReadonlyMap<string, string>;
  strikes: readonly Strike[];
}

interface Strike {
  title: string;
  combatant: string;
}

function cloudsIn(state: State): [id: string, title: string][] {
  return Array.from(state.clouds.values(), ({ id, area }) => [id, `Cloud at ${formatSquare(area.at)}`]);
}

function strikesIn(entry: Entry): Strike[] {
  return (logEntryFor(entry, gm)?.ledger ?? []).flatMap(({ title, subject, steps }) => {
    const isSpared = steps.some((step) => step.kind === "noted" && step.text.startsWith("Already affected"));
    return subject && title.startsWith("Cloud at ") && !isSpared ? [{ title, combatant: subject.id }] : [];
  });
}

/** Counts what the ledgers say that clouds did, without trusting the marks by which the rules keep count. */
export function countCloudStrikes(opening: State, entries: readonly Entry[]): { count: number; repeats: string[] } {
  const repeats: string[] = [];
  const roundBefore = new Map<number, Round>();
  let [state, count] = [opening, 0];
  let round: Round = { clouds: new Map(), strikes: [] };
  for (const [index, entry] of entries.entries()) {
    // Undo numbers entries as the GM's log does, which lacks the disclosures.
    if (logEntryFor(entry, gm)) roundBefore.set(entry.head.counts.gm, round);
    const before = state;
    state = applyChanges(state, entry.changes);
    const direction = directionOf(entry.command.type);
    if (direction) {
      round = roundBefore.get(entries[index - 1]?.head[direction]?.reverses ?? 0) ?? round;
      continue;
    }
    const clock = clockOf(state);
    const isNew = clock.round !== clockOf(before).round || clock.round === 0;
    // In the entry that begins a round, only the strikes on whoever now has the turn are sure to belong to it.
    const struck = strikesIn(entry).filter(({ combatant }) => !isNew || combatant === whoseTurn(clock));
    round = {
      clouds: new Map([...(isNew ? [] : round.clouds), ...cloudsIn(before), ...cloudsIn(state)]),
      strikes: [...(isNew ? [] : round.strikes), ...struck],
    };
    count += struck.length;
    for (const { title, combatant } of struck) {
      const times = round.strikes.filter((each) => each.title === title && each.combatant === combatant).length;
      if (times > [...round.clouds.values()].filter((each) => each === title).length)
        repeats.push(`Entry ${entry.seq}: ${title} struck ${combatant} again in round ${clock.round}.`);
    }
  }
  return { count, repeats };
}
