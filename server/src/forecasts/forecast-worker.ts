import type { Staged } from "@affray/shared/autoplay/forecast";
import type { Ruleset } from "@affray/shared/engine/ruleset";
import { limits } from "@affray/shared/limits";
import { rulesets } from "@affray/shared/rulesets/index";
import { doJob, type Job, type JobName, type Outputs } from "./jobs.ts";

export interface Task {
  game: Pick<Ruleset, "id" | "module">;
  /** As JSON, which is cheap to hand over again with every job. */
  staged: string;
  job: Job<JobName>;
}

/** The rules' caches hang on these objects, so a forecast's jobs share one. */
const recent = new Map<string, Staged>();

function stagedFrom(key: string, json: string): Staged {
  const staged = recent.get(key) ?? JSON.parse(json);
  recent.set(key, staged);
  for (const old of [...recent.keys()].slice(0, -limits.forecastsAtOnce)) recent.delete(old);
  return staged;
}

export default async function work({ game: { id, module }, staged, job }: Task): Promise<Outputs[JobName]> {
  const exported: readonly (Ruleset | undefined)[] = module ? Object.values(await import(module)) : rulesets;
  const ruleset = exported.find((each) => each?.id === id);
  if (!ruleset) throw new Error(`${module} exports no ruleset with the id "${id}".`);
  return doJob(ruleset, stagedFrom(id + staged, staged), job);
}
