import { sideOf } from "../mechanics/sides.ts";
import type { Ability } from "../protocol/abilities.ts";
import type { Forecast } from "../protocol/autoplay.ts";
import type { Combatant } from "../state/records.ts";
import { clockOf, oldestFirst, type Snapshot, type State, stateOf, tableOf } from "../state/state.ts";
import { isPartys } from "../visibility/audience.ts";

/** A forecast that is ready to run, as plain JSON that can be sent to another thread. */
export interface Staged {
  snapshot: Snapshot;
  fights: number;
  seed: number;
}

/** How one fight went for one combatant. */
export interface Fate {
  id: string;
  down: boolean;
  dead: boolean;
  dealt: number;
  taken: number;
  felled: number;
}

export interface FightResult {
  fight: number;
  rounds: number;
  isFinished: boolean;
  winner: string | null;
  fates: Fate[];
}

/** Those in the order or, before a fight, all on the live scene. */
export function fightersOf(state: State): Combatant[] {
  const { round, slots } = clockOf(state);
  if (round > 0) return slots.flatMap(({ combatant }) => state.combatants.get(combatant ?? "") ?? []);
  return [...state.combatants.values()].filter(({ scene }) => scene === tableOf(state).liveScene);
}

/** Half the width of Wilson's 95% interval, which is not 0 even when one side has won every fight. */
function marginOf(wins: number, fights: number): number {
  if (fights === 0) return 1;
  const z = 1.96;
  return (z * Math.sqrt((wins * (fights - wins)) / fights + (z * z) / 4)) / (fights + z * z);
}

function sumOf<Item>(items: readonly Item[], amountOf: (item: Item) => number | boolean): number {
  return items.reduce((sum, item) => sum + Number(amountOf(item)), 0);
}

function roundsOf(finished: readonly FightResult[]): Forecast["rounds"] {
  const lengths = finished.map(({ rounds }) => rounds).sort((a, b) => a - b);
  const [min = 0, median = 0, max = 0] = [lengths[0], lengths[lengths.length >> 1], lengths.at(-1)];
  const counts = Array.from({ length: max + 1 }, (_, rounds) => sumOf(lengths, (length) => length === rounds));
  return { mean: sumOf(lengths, (length) => length) / Math.max(1, lengths.length), median, min, max, counts };
}

/** Merges any of a forecast's fights, in any order. */
export function summarise({ snapshot, seed }: Staged, results: readonly FightResult[]): Forecast {
  const fighters = oldestFirst(fightersOf(stateOf(snapshot)));
  const fights = results.length;
  const finished = results.filter(({ isFinished }) => isFinished);
  const ours = fighters.find(isPartys) ?? fighters[0];
  const party = new Set(fighters.filter((each) => ours && sideOf(each) === sideOf(ours)).map(({ id }) => id));

  const ranked = results
    .map(({ fight, winner, fates }) => {
      const own = fates.filter(({ id }) => party.has(id));
      const isLost = !ours || winner !== sideOf(ours);
      const spared = sumOf(fates, ({ id, down }) => !party.has(id) && !down);
      const grief = [Number(isLost), sumOf(own, ({ dead, down }) => Number(dead) + Number(down)), spared];
      return { fight, grief: [...grief, sumOf(own, ({ taken }) => taken), fight] };
    })
    .sort((a, b) => a.grief.map((each, index) => each - (b.grief[index] ?? 0)).find(Boolean) ?? 0);

  const fatesOf = new Map<string, Fate[]>(fighters.map(({ id }) => [id, []]));
  for (const { fates } of results) for (const fate of fates) fatesOf.get(fate.id)?.push(fate);
  return {
    fights,
    unfinished: fights - finished.length,
    draws: sumOf(finished, ({ winner }) => winner === null),
    seed,
    party: partyIn({ snapshot }),
    sides: Object.fromEntries(
      [...new Set(fighters.map(sideOf))].map((side) => {
        const wins = sumOf(finished, ({ winner }) => winner === side);
        return [side, { wins, margin: marginOf(wins, fights) }];
      }),
    ),
    rounds: roundsOf(finished),
    combatants: Object.fromEntries(
      fighters.map((each) => {
        const total = (field: Exclude<keyof Fate, "id">): number =>
          sumOf(fatesOf.get(each.id) ?? [], (fate) => fate[field]);
        const mean = (field: Exclude<keyof Fate, "id">): number => total(field) / Math.max(1, fights);
        const counts = { down: total("down"), dead: total("dead") };
        const means = { dealt: mean("dealt"), taken: mean("taken"), felled: mean("felled") };
        return [each.id, { name: each.name, side: sideOf(each), ...counts, ...means }];
      }),
    ),
    typical: ranked[fights >> 1]?.fight ?? 0,
    worst: ranked.at(-1)?.fight ?? 0,
    unplayed: fighters.flatMap(({ id, name, abilities }) =>
      abilities.filter(isUnplayed).map((each) => ({ combatant: id, name, ability: each.name })),
    ),
  };
}

function isUnplayed({ manual, when, passive, grants, lingers, do: steps = [] }: Ability): boolean {
  return (
    manual || when === "other" || (!passive && !grants?.length && !lingers && steps.every((step) => "note" in step))
  );
}

/** The side that the party is on, if there is a party. */
export function partyIn({ snapshot }: Pick<Staged, "snapshot">): string | null {
  const hero = oldestFirst(fightersOf(stateOf(snapshot))).find(isPartys);
  return hero ? sideOf(hero) : null;
}
