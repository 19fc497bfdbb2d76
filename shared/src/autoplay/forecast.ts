import { footprintAt, gap, type Square } from "../board/square.ts";
import type { Dice } from "../dice/dice.ts";
import { seededDice } from "../dice/seeded-dice.ts";
import { Play, type Setup } from "../engine/play.ts";
import type { Ruleset } from "../engine/ruleset.ts";
import { limits } from "../limits.ts";
import { sideOf } from "../mechanics/sides.ts";
import { onceFor } from "../once-for.ts";
import { type Forecast, type ForecastRequest, forecastRequestSchema } from "../protocol/autoplay.ts";
import type { CoreCommand } from "../protocol/commands.ts";
import { isRefusal, type Refusal, refuse } from "../refusal.ts";
import type { Combatant } from "../state/records.ts";
import { clockOf, type State, snapshotOf, stateOf, tableOf, whoseTurn } from "../state/state.ts";
import { validate } from "../validation.ts";
import { gm, isPartys } from "../visibility/audience.ts";
import { fullRegistryOf } from "./command.ts";
import { type Fate, type FightResult, fightersOf, type Staged, summarise } from "./forecast-summary.ts";
import { perform } from "./perform.ts";
import { Situation } from "./situation.ts";

export { type FightResult, type Staged, summarise };

export function setupOf(ruleset: Ruleset, dice: Dice): Setup {
  return { ruleset, registry: fullRegistryOf(ruleset), dice, seats: new Map(), takesAskAsAlways: true };
}

/** The table as each fight of a forecast finds it: on the scene meant, with nothing hidden and nobody waited for. */
export function stageForecast(ruleset: Ruleset, state: State, request: ForecastRequest = {}): Staged | Refusal {
  const asked = validate(forecastRequestSchema, request);
  if (isRefusal(asked)) return asked;
  const { liveScene } = tableOf(state);
  const { scene = liveScene, fights, seed } = asked;
  const whole = snapshotOf(state);
  const open = stateOf({
    ...whole,
    ...{ pause: [], prompts: [], requests: [], drawings: [], handouts: [], lights: [], sight: [], remembered: [] },
    scenes: whole.scenes.map((each) => ({ ...each, fog: [], sight: "all" })),
    combatants: whole.combatants.map((each) => ({ ...each, hidden: false })),
    // Nobody is there to unlock a door, or to find a secret one.
    walls: whole.walls
      .filter((wall) => wall.scene === scene)
      .map((wall) => (!wall.open && (wall.locked || wall.secret) ? { ...wall, door: false } : wall)),
  });
  const play = new Play(setupOf(ruleset, seededDice(0)), open, gm);
  const party = whole.combatants.filter((each) => each.scene === liveScene && isPartys(each) && each.status !== "dead");
  const bring = party.map(({ id }) => id);
  const isPrepared = scene !== liveScene;
  const refusal = isPrepared && perform(play, gm, { type: "goToScene", scene, bring, at: entranceOf(play, scene) });
  if (refusal) return refusal;
  if (sidesStanding(play.state).length < 2)
    return refuse("conflict", "A forecast needs combatants of at least two sides who are still standing.");
  const staged = snapshotOf(play.state);
  const combatants = staged.combatants.filter((each) => each.scene === scene);
  return { snapshot: { ...staged, combatants }, fights, seed };
}

const openingGap = 8;

/** Beside any of the party who are there, or else the nearest square that is clear of the foes and has a way to them. */
function entranceOf(play: Play, scene: string): Square | undefined {
  play.intent = { ...play.intent, scene };
  const present = play.combatants().filter(({ status }) => status === "up");
  const [foe] = present.toSorted((a, b) => a.size - b.size);
  if (!foe || present.some(isPartys)) return present.find(isPartys)?.at;
  const walks = new Situation(play, foe.id).walksThroughDoors();
  let [entrance, widest] = [foe.at, 0];
  for (let index = 0; index < limits.autoplayPlaces && widest < openingGap; index++) {
    const at = walks.nth(index)?.at;
    if (!at) break;
    const away = Math.min(...present.map((each) => gap(each, footprintAt(at), "equal")));
    if (away > widest) [entrance, widest] = [at, away];
  }
  return entrance;
}

function sidesStanding(state: State): string[] {
  const sides = new Set<string>();
  for (const each of fightersOf(state)) if (each.status === "up") sides.add(sideOf(each));
  return [...sides];
}

export const startOf = onceFor(({ snapshot }: Staged): State => stateOf(snapshot));

export function diceOfFight({ seed }: Staged, fight: number): Dice {
  return seededDice((Math.imul(seed, 0x9e3779b1) + fight) | 0);
}

/** The next command of a forecast's fight, or undefined once it is over or has gone on too long. */
export function nextCommand(staged: Staged, state: State): CoreCommand | undefined {
  if (clockOf(state).round === 0) return { type: "start" };
  if (sidesStanding(state).length < 2 || roundsOf(staged, state) > limits.forecastRounds) return undefined;
  const actor = whoseTurn(clockOf(state));
  return actor === null ? { type: "endTurn" } : { type: "autoplay", actor };
}

function roundsOf(staged: Staged, state: State): number {
  return clockOf(state).round - Math.max(1, clockOf(startOf(staged)).round) + 1;
}

/** Fights `from` up to but not including `to`. Each has its own dice, so any slicing gives the same results. */
export function runFights(ruleset: Ruleset, staged: Staged, from: number, to: number): FightResult[] {
  return Array.from({ length: to - from }, (_, index) => runFight(ruleset, staged, from + index));
}

function runFight(ruleset: Ruleset, staged: Staged, fight: number): FightResult {
  const setup = setupOf(ruleset, diceOfFight(staged, fight));
  let state = startOf(staged);
  const fates = new Map<string, Fate>(
    fightersOf(state).map(({ id }) => [id, { id, down: false, dead: false, dealt: 0, taken: 0, felled: 0 }]),
  );
  let rounds = 1;
  for (let command = nextCommand(staged, state); command; command = nextCommand(staged, state)) {
    rounds = Math.max(1, roundsOf(staged, state));
    const play = new Play(setup, state, gm);
    if (perform(play, gm, command) ?? play.fault) break;
    recordBlows(play, fates);
    state = play.state;
  }
  for (const fate of fates.values()) {
    const status = state.combatants.get(fate.id)?.status;
    fate.down ||= status !== "up";
    fate.dead = status === "dead";
  }
  const standing = sidesStanding(state);
  const isFinished = standing.length < 2;
  return { fight, rounds, isFinished, winner: (isFinished && standing[0]) || null, fates: [...fates.values()] };
}

const seesAll = (): boolean => true;

function recordBlows({ report, draft: { before, state } }: Play, fates: ReadonlyMap<string, Fate>): void {
  const isChanged = (each: Combatant): boolean => before.combatants.get(each.id)?.pools !== each.pools;
  if (![...state.combatants.values()].some(isChanged)) return;
  for (const passage of report.passages) {
    const { subject, source, steps = [] } = passage.viewFor(seesAll) ?? {};
    const [victim, dealer] = [subject, source].map((each) => state.combatants.get(each?.id ?? ""));
    const fate = victim && fates.get(victim.id);
    if (!fate) continue;
    const credited = dealer && sideOf(dealer) !== sideOf(victim) ? fates.get(dealer.id) : undefined;
    for (const step of steps) {
      if (step.kind === "dealt" && !step.apart) {
        fate.taken += step.amount;
        if (credited) credited.dealt += step.amount;
      } else if (step.kind === "status" && step.status !== "up") {
        if (credited && !fate.down) credited.felled++;
        fate.down = true;
      }
    }
  }
}

/** Stages a forecast, plays all its fights on this thread, and sums them up. */
export function forecast(ruleset: Ruleset, state: State, request: ForecastRequest = {}): Forecast | Refusal {
  const staged = stageForecast(ruleset, state, request);
  return isRefusal(staged) ? staged : summarise(staged, runFights(ruleset, staged, 0, staged.fights));
}
