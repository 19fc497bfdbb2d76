// What a deed does to one creature, found by running the rules with the two of them alone on an empty board.
import type { Square } from "../board/square.ts";
import type { Dice } from "../dice/dice.ts";
import { conditionsOn } from "../engine/known-conditions.ts";
import type { Play } from "../engine/play.ts";
import { outcomesOf } from "../ledger/outcomes.ts";
import { limits } from "../limits.ts";
import { aimAt } from "../mechanics/aim.ts";
import { onceFor, onceForText } from "../once-for.ts";
import { Trial } from "../preview/trial.ts";
import type { ConditionRule } from "../protocol/steps.ts";
import { blankScene, type Combatant, type Condition, nothingSpent } from "../state/records.ts";
import { firstSnapshot, stateOf } from "../state/state.ts";
import { gm } from "../visibility/audience.ts";
import { vigourOf } from "../visibility/combatant-view.ts";
import type { WorkBudget } from "../work-budget.ts";
import type { Deed } from "./deeds.ts";
import type { Effort } from "./effort.ts";
import { perform } from "./perform.ts";

export interface Gain {
  rule: ConditionRule;
  instance: Condition;
  chance: number;
}

/** Amounts are shares of a creature's full vigour. */
export interface Effect {
  /** What it loses in each trial, by the start of its next turn. Healing is less than 0. */
  losses: number[];
  /** The mean damage, which goes on counting past what would down it. */
  damage: number;
  /** The chance that it gets back up. */
  raised: number;
  gains: Gain[];
  /** The conditions that it is rid of. */
  cures: Gain[];
  /** What the user gains, when that is someone else. */
  usersGains: Gain[];
  /** What finding this out took, in the units of the work budget. */
  work: number;
}

const noEffect: Effect = { losses: [0], damage: 0, raised: 0, gains: [], cures: [], usersGains: [], work: 0 };

/** A prime, so that over the trials each die falls evenly across its faces. */
const trials = 23;
const workOfTrial = 1_000;

function diceOfTrial(trial: number): Dice {
  let thrown = 0;
  return {
    roll(sides) {
      const stratum = (trial * (1 + ((7 * thrown) % (trials - 1))) + 5 * thrown++) % trials;
      return 1 + Math.floor(((stratum + 0.5) / trials) * sides);
    },
  };
}

let objectsNumbered = 0;
const numberOf = onceFor((_: object) => ++objectsNumbered);
const textOf = onceFor((gear: object) => JSON.stringify(gear));
const effects = onceForText<Effect>(2_000);

export function canHeal({ item, ability }: Deed): boolean {
  return item !== undefined || (ability !== undefined && textOf(ability).includes('"heal":'));
}

/**
 * `offset` is how far the subject stands from the centre of a burst. The answer is kept, so the trial is given
 * nothing that is not in its key: a kept answer must be the very one that a new trial would give.
 */
export function effectOf(
  play: Play,
  effort: Effort,
  user: Combatant,
  deed: Deed,
  subject: Combatant,
  offset: number,
): Effect | undefined {
  const named = ({ conditions }: Combatant): Condition[] =>
    conditions.filter(({ id }) => [user.weapons, user.abilities].some((gear) => textOf(gear).includes(`"${id}"`)));
  const [onUser, onSubject] = [named(user), named(subject)];
  const tag = (conditions: Condition[]): string =>
    conditions.map(({ id, value = 0, source }) => `${id}${value}${source === user.id}`).join();
  const isSelf = subject.id === user.id;
  const isAlly = subject.side === user.side;
  const attacks = Math.min(user.spent.attacks, 2);
  const health = canHeal(deed)
    ? `${subject.status} ${textOf(subject.pools)} ${deed.item ? textOf(deed.item) : ""}`
    : "";
  const gear = `${numberOf(play.settings)} ${numberOf(user.weapons)} ${numberOf(user.abilities)} ${deed.key} ${attacks}`;
  const whom = `${numberOf(subject.sheet)} ${isSelf} ${isAlly} ${user.size} ${subject.size} ${offset} ${health}`;
  const key = `${gear} ${whom} ${tag(onUser)} ${tag(onSubject)}`;
  const run = (): Effect => {
    const standIn = (real: Combatant, at: Square, conditions: Condition[]): Combatant => ({
      ...real,
      ...{ scene: "main", at, controller: null, aboard: null, hidden: false, reacted: false, status: "up" },
      ...{
        recharging: [],
        lastHit: null,
        hurtBy: [],
        thisRound: [],
        marks: [],
        spent: nothingSpent,
        pools: play.ruleset.poolsOf(real.sheet),
      },
      resources: real.resources.map((each) => ({ ...each, spent: 0, unseen: 0 })),
      conditions: conditions.map(({ id, value, source }, instance) => {
        return {
          id,
          label: id,
          value,
          instance,
          timer: null,
          source: source === user.id ? source : null,
          secret: false,
        };
      }),
    });
    const hurt = health ? { pools: subject.pools, status: subject.status } : {};
    const actor = { ...standIn(user, [0, 20], onUser), side: "us", ordinal: 1, spent: { ...nothingSpent, attacks } };
    if (isSelf) return tryOut(play, deed, { ...actor, ...hurt }, undefined, actor.at);
    const centre: Square = [deed.aim === "burst" ? 100 : user.size, 20];
    const other = { ...standIn(subject, [centre[0] + offset, 20], onSubject), ...hurt, ordinal: 2, abilities: [] };
    return tryOut(play, deed, actor, { ...other, side: isAlly ? "us" : "them" }, centre);
  };
  return effort.tryOut(key, () => effects(user.sheet, key, run));
}

function tryOut({ setup, settings }: Play, deed: Deed, user: Combatant, other: Combatant | undefined, at: Square) {
  const subject = other ?? user;
  const combatants = other ? [user, other] : [user];
  const slots = combatants.map(({ id }, index) => {
    return { id: index, combatant: id, initiative: null, turn: index === 0 ? "taken" : "waiting" } as const;
  });
  const state = stateOf({
    ...firstSnapshot("", settings),
    scenes: [{ ...blankScene, id: "main", name: "", width: limits.boardSide, height: 50 }],
    clock: [{ id: "clock", round: 1, slots, current: 0, orderedByHand: true }],
    combatants,
  });
  const isAtSquare = deed.aim === "burst" || deed.aim === "spray";
  const command = { ...deed.commandFor(isAtSquare ? { at, size: 1, target: undefined } : aimAt(subject)), force: true };
  const vigour = ({ status, pools }: Combatant): number => (status === "up" ? vigourOf(setup.ruleset, pools) : 0);
  const largestPool = Math.max(1, ...Object.values(subject.pools).map(({ max }) => max));

  const effect: Effect = { losses: [], damage: 0, raised: 0, gains: [], cures: [], usersGains: [], work: 0 };
  for (let index = 0; index < trials; index++) {
    const trial = new Trial({ ...setup, dice: diceOfTrial(index), takesAskAsAlways: true }, state, gm);
    const refusal = perform(trial, gm, command) ?? trial.fault;
    if (refusal || isTooMuch(trial.workBudget)) return { ...noEffect, work: effect.work + trial.workBudget.spent };
    const after = trial.current(subject);
    tally(effect.gains, trial, after, subject);
    tally(effect.cures, trial, subject, after);
    if (other) tally(effect.usersGains, trial, trial.current(user), user);
    // Poison and clouds do their harm when the victim's turn comes.
    const isLasting = after.conditions.length > subject.conditions.length || trial.state.clouds.size > 0;
    if (other && isLasting) perform(trial, gm, { type: "endTurn" });

    const ledger = trial.report.passages.flatMap((passage) => passage.viewFor(() => true) ?? []);
    effect.damage += (outcomesOf(ledger).get(subject.id)?.dealt ?? 0) / largestPool / trials;
    effect.losses.push(vigour(subject) - vigour(trial.current(subject)));
    if (subject.status !== "up" && after.status === "up") effect.raised += 1 / trials;
    effect.work += workOfTrial + trial.workBudget.spent;
  }
  return effect;
}

function isTooMuch({ spent }: WorkBudget): boolean {
  return spent * trials > limits.workBudget;
}

/** Counts the conditions that one record of a combatant has and the other lacks, and what they imply. */
function tally(gains: Gain[], trial: Play, having: Combatant, lacking: Combatant): void {
  for (const { rule, instance } of conditionsOn(trial, having)) {
    if (lacking.conditions.some(({ id }) => id === instance.id)) continue;
    const gain = gains.find((each) => each.rule.id === rule.id && each.instance.id === instance.id);
    if (gain) gain.chance += 1 / trials;
    else gains.push({ rule, instance, chance: 1 / trials });
  }
}
