import { storableHandout, storablePicture } from "../images/image-store.ts";
import { decodeMap, renderMap, renderPicture, renderPixels } from "../images/rendering.ts";
import { readLibraryFile } from "./library-file.ts";
import { readMapFile } from "./map-file.ts";
import { readRosterFile } from "./roster-file.ts";

const jobs = {
  readLibraryFile,
  readMapFile,
  readRosterFile,
  storableHandout,
  storablePicture,
  decodeMap,
  renderMap,
  renderPicture,
  renderPixels,
};

type Inputs = { [Job in keyof typeof jobs]: Parameters<(typeof jobs)[Job]> };
type Outputs = { [Job in keyof typeof jobs]: ReturnType<(typeof jobs)[Job]> };

export type JobName = keyof typeof jobs;
export type JobInput<Job extends JobName> = Inputs[Job];
export type JobOutput<Job extends JobName> = Outputs[Job];

const byName: { [Job in JobName]: (...input: Inputs[Job]) => Outputs[Job] } = jobs;

export default function work<Job extends JobName>({ job, input }: { job: Job; input: Inputs[Job] }): Outputs[Job] {
  return byName[job](...input);
}
