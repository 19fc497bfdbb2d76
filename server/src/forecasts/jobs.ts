import { type FightResult, runFights, type Staged } from "@affray/shared/autoplay/forecast";
import { replayFight } from "@affray/shared/autoplay/replay";
import type { Ruleset } from "@affray/shared/engine/ruleset";
import type { ForecastReplay } from "@affray/shared/protocol/forecast-call";

interface Inputs {
  fights: { from: number; to: number };
  replay: { fight: number };
}

export interface Outputs {
  fights: { results: FightResult[]; ms: number };
  replay: ForecastReplay;
}

export type JobName = keyof Inputs;

export interface Job<Name extends JobName> {
  name: Name;
  input: Inputs[Name];
}

const jobs: { [Name in JobName]: (ruleset: Ruleset, staged: Staged, input: Inputs[Name]) => Outputs[Name] } = {
  fights(ruleset, staged, { from, to }) {
    const began = performance.now();
    return { results: runFights(ruleset, staged, from, to), ms: performance.now() - began };
  },
  replay(ruleset, staged, { fight }) {
    const { view, walls, settings, entries } = replayFight(ruleset, staged, fight);
    return { opening: { view, settings, walls: [...walls].map(([id, wall]) => ({ ...wall, id })) }, entries };
  },
};

export function doJob<Name extends JobName>(ruleset: Ruleset, staged: Staged, job: Job<Name>): Outputs[Name] {
  return jobs[job.name](ruleset, staged, job.input);
}
