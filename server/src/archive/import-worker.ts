import { parentPort, workerData } from "node:worker_threads";
import { rulesets } from "@affray/shared/rulesets/index";
import { parseExport } from "./export-file.ts";

const { file, builtIn }: { file: Uint8Array; builtIn: string[] } = workerData;

parentPort?.postMessage(
  await parseExport(
    file,
    rulesets.filter(({ id }) => builtIn.includes(id)),
  ),
);
