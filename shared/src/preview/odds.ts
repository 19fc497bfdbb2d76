import { gap } from "../board/square.ts";
import type { Dice } from "../dice/dice.ts";
import { carryOut, readCommand } from "../engine/dispatch.ts";
import type { Play } from "../engine/play.ts";
import { type Outcome, outcomesOf } from "../ledger/outcomes.ts";
import { hasAura } from "../mechanics/grants.ts";
import { degrees } from "../mechanics/saves.ts";
import { recordOf } from "../protocol/view.ts";
import { isRefusal, type Refusal } from "../refusal.ts";
import type { Combatant } from "../state/records.ts";
import type { State } from "../state/state.ts";
import { DiceTree } from "./dice-tree.ts";
import { type Knowledge, predictState } from "./predicted-table.ts";
import { layStrike, predictSetup, rehearseOn, type StrikeCommand, stage } from "./rehearsal.ts";
import { Trial } from "./trial.ts";

/** Chances run from 0 to 1, and each counts the misses too. */
export interface CombatantOdds {
  id: string;
  /** That the attack roll succeeds or, with no roll, that anything strikes it. Saves come after this. */
  hit: number;
  /** That it takes damage or gains a condition. */
  harm: number;
  critical: number;
  /** That it goes down or dies. Absent when it is not up, or the viewer does not know its pools. */
  down?: number;
  /** Each amount that it may take, 0 included, smallest first. */
  damage: { amount: number; chance: number }[];
  mean: number;
  /** Damage that is counted apart from the rest, such as CHP. */
  apart: { label: string; mean: number }[];
  /** The mean of the healing that it gets. */
  healed: number;
  /** How its first save against an ability comes out: "critical failure", "failure", "success" or "critical success". */
  saves: { degree: string; chance: number }[];
  /** Each condition that it may gain. */
  conditions: { label: string; chance: number }[];
  /** The figures assume the ruleset's typical creature. */
  defencesUnknown: boolean;
}

export interface Odds {
  combatants: CombatantOdds[];
  /** How many times the rules were run. */
  trials: number;
  /** The dice fell every way that they can. Otherwise the figures come from a sample. */
  exact: boolean;
}

const pilotTrials = 50;
const mostTrials = 10_000;

/**
 * The odds of a strike, by running the rules on what the viewer knows.
 * `shouldStop` is asked between trials, so that a caller with a clock can keep to a budget.
 */
export function oddsOf(
  knowledge: Knowledge,
  command: StrikeCommand,
  shouldStop = (): boolean => false,
): Odds | Refusal {
  const whole = predictState(knowledge);
  const setup = predictSetup(knowledge);
  const parsed = rehearseOn(whole, knowledge, command) ?? readCommand(setup.registry, command);
  if (isRefusal(parsed)) return parsed;
  const { attacker, caught = [] } = layStrike(stage(whole, knowledge, command), command) ?? {};
  const state = narrowed(whole, attacker ? [attacker, ...caught] : caught);
  const run = (dice: Dice): Play => {
    const trial = new Trial({ ...setup, dice }, state, knowledge.member, parsed.command.rolls);
    carryOut(trial, knowledge.member, parsed);
    return trial;
  };

  const sample = new Tally(caught);
  // Averaged over the trials, the product of the sizes of the dice rolled estimates the ways that the dice can fall.
  let [ways, allWays] = [1, 0];
  const counting: Dice = {
    roll(sides) {
      ways *= sides;
      return setup.dice.roll(sides);
    },
  };
  const sampleUpTo = (trials: number): void => {
    do {
      ways = 1;
      sample.count(run(counting), 1);
      allWays += ways;
    } while (sample.trials < trials && !shouldStop());
  };
  sampleUpTo(pilotTrials);
  const everyWay = allWays / sample.trials <= mostTrials / 4 ? enumerate(run, caught, shouldStop) : undefined;
  if (!everyWay) sampleUpTo(mostTrials);
  const tally = everyWay ?? sample;
  return { combatants: tally.oddsFor(knowledge), trials: tally.trials, exact: everyWay !== undefined };
}

/**
 * Only those involved, whoever may flank, give cover, lend an aura or react unasked, and their crews and vehicles.
 * Clouds are left out, since the line was found to be clear.
 */
function narrowed(state: State, involved: readonly Combatant[]): State {
  const matters = (other: Combatant): boolean =>
    other.size > 1 ||
    hasAura(other) ||
    other.abilities.some(({ when, free, answer }) => when && (free || answer === "always")) ||
    involved.some((each) => each.id === other.id || gap(each, other, "equal") <= 1);
  const ids = new Set([...state.combatants.values()].filter(matters).flatMap(({ id, aboard }) => [id, aboard ?? id]));
  const combatants = [...state.combatants].filter(([id, { aboard }]) => ids.has(aboard ?? id));
  return { ...state, combatants: new Map(combatants), clouds: new Map() };
}

function enumerate(run: (dice: Dice) => Play, caught: Combatant[], shouldStop: () => boolean): Tally | undefined {
  const tally = new Tally(caught);
  const tree = new DiceTree();
  do {
    if (tally.trials >= mostTrials || shouldStop()) return undefined;
    tally.count(run(tree), tree.chance);
  } while (tree.advance());
  return tally;
}

interface Sums {
  hit: number;
  harm: number;
  critical: number;
  down: number;
  /** The weight of each amount above 0. */
  amounts: Map<number, number>;
  apart: Map<string, number>;
  healed: number;
  saves: Map<string, number>;
  gained: Map<string, number>;
}

function addTo<Key>(weights: Map<Key, number>, key: Key, weight: number): void {
  weights.set(key, (weights.get(key) ?? 0) + weight);
}

const seesAll = (): boolean => true;

/** The weighted outcomes of the trials so far. */
class Tally {
  trials = 0;
  #weight = 0;
  readonly #sums = new Map<string, Sums>();

  constructor(caught: readonly Combatant[]) {
    for (const { id } of caught) this.#sumsOf(id);
  }

  count({ report }: Play, weight: number): void {
    this.trials++;
    this.#weight += weight;
    const ledger = report.passages.flatMap((passage) => passage.viewFor(seesAll) ?? []);
    const outcomes = outcomesOf(ledger);
    const hit = new Set(report.attacks.filter(({ isHit }) => isHit).map(({ id }) => id));
    for (const id of hit) this.#sumsOf(id).hit += weight;
    for (const outcome of outcomes.values()) {
      const { id, dealt = 0, healed = 0, apart, critical, status, gained } = outcome;
      // The user's own costs are in the ledger too.
      if (!this.#sums.has(id) && !isStruck(outcome) && healed === 0) continue;
      const sums = this.#sumsOf(id);
      if (!report.attacks.some((each) => each.id === id) && isStruck(outcome)) sums.hit += weight;
      if (isHarmed(outcome)) sums.harm += weight;
      if (critical) sums.critical += weight;
      if (status && status !== "up") sums.down += weight;
      if (dealt > 0) addTo(sums.amounts, dealt, weight);
      for (const [label, amount] of apart) addTo(sums.apart, label, amount * weight);
      for (const label of gained) addTo(sums.gained, label, weight);
      sums.healed += healed * weight;
      const save = report.saves.find((each) => each.id === id);
      if (save) addTo(sums.saves, save.degree, weight);
    }
  }

  oddsFor({ view }: Knowledge): CombatantOdds[] {
    const share = (weight: number): number => weight / this.#weight;
    return [...this.#sums].map(([id, sums]) => {
      const seen = recordOf(view.combatants, id);
      const wounds = [...sums.amounts].map(([amount, weight]) => ({ amount, chance: share(weight) }));
      const unhurt = wounds.reduce((rest, { chance }) => rest - chance, 1);
      const damage = unhurt > 1e-9 ? [{ amount: 0, chance: unhurt }, ...wounds] : wounds;
      return {
        id,
        hit: share(sums.hit),
        harm: share(sums.harm),
        critical: share(sums.critical),
        ...(seen?.pools && seen.status === "up" && { down: share(sums.down) }),
        damage: damage.sort((a, b) => a.amount - b.amount),
        mean: wounds.reduce((mean, { amount, chance }) => mean + amount * chance, 0),
        apart: [...sums.apart].map(([label, total]) => ({ label, mean: share(total) })),
        healed: share(sums.healed),
        saves: degrees.flatMap(({ name }) => {
          const weight = sums.saves.get(name);
          return weight === undefined ? [] : { degree: name, chance: share(weight) };
        }),
        conditions: [...sums.gained].map(([label, weight]) => ({ label, chance: share(weight) })),
        defencesUnknown: !seen?.sheet && !seen?.lore,
      };
    });
  }

  #sumsOf(id: string): Sums {
    const sums = this.#sums.get(id) ?? {
      hit: 0,
      harm: 0,
      critical: 0,
      down: 0,
      amounts: new Map(),
      apart: new Map(),
      healed: 0,
      saves: new Map(),
      gained: new Map(),
    };
    this.#sums.set(id, sums);
    return sums;
  }
}

function isHarmed({ dealt = 0, apart, gained, status = "up" }: Outcome): boolean {
  return dealt > 0 || [...apart.values()].some((amount) => amount > 0) || gained.size > 0 || status !== "up";
}

function isStruck(outcome: Outcome): boolean {
  return outcome.saved || outcome.dealt !== undefined || outcome.apart.size > 0 || isHarmed(outcome);
}
