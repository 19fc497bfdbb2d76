import type { Staged } from "@affray/shared/autoplay/forecast";
import { limits } from "@affray/shared/limits";
import { workerData } from "piscina";
import { portableRulesets } from "../games/running.ts";
import { doJob, type Job, type JobName, type Outputs } from "./jobs.ts";

export interface Task {
  game: string;
  /** As JSON, which is cheap to hand over again with every job. */
  staged: string;
  job: Job<JobName>;
}

const rulesets = await portableRulesets(workerData.bundle);

/** The rules' caches hang on these objects, so a forecast's jobs share one. */
const recent = new Map<string, Staged>();

function stagedFrom(key: string, json: string): Staged {
  const staged = recent.get(key) ?? JSON.parse(json);
  recent.set(key, staged);
  for (const old of [...recent.keys()].slice(0, -limits.forecastsAtOnce)) recent.delete(old);
  return staged;
}

export default function work({ game, staged, job }: Task): Outputs[JobName] {
  const ruleset = rulesets.find(({ id }) => id === game);
  if (!ruleset) throw new Error(`This thread has no ruleset "${game}".`);
  return doJob(ruleset, stagedFrom(game + staged, staged), job);
}
