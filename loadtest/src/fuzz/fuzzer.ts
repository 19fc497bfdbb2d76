// One fuzz run, in a process of its own, so that a hang or a crash can be pinned on the case last announced.
import { writeFileSync } from "node:fs";
import { type FuzzRun, runFuzz } from "./fuzz-run.ts";
import { type Target, targets } from "./targets.ts";

export interface Assignment extends FuzzRun {
  target: Target;
  progressFile: string;
}

const assignment: Assignment = JSON.parse(process.argv[2] ?? "");
const trial = await targets[assignment.target]();
const announce = (number: number): void => writeFileSync(assignment.progressFile, String(number), { flag: "r+" });
console.log(JSON.stringify(await runFuzz(trial, assignment, announce)));
