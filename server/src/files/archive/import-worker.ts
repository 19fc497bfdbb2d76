import { once } from "node:events";
import { type Refusal, Refused } from "@affray/shared/refusal";
import { rulesets } from "@affray/shared/rulesets/index";
import { readExport } from "./export-file.ts";
import type { Part } from "./reader.ts";

// Reads the file on its standard input. It sends a part only when the last has been taken, so none pile up.

const [mostBytes, ...builtIn] = process.argv.slice(2);
const known = rulesets.filter(({ id }) => builtIn.includes(id));
let taken: Promise<unknown> | undefined;

async function send(message: Part | Refusal): Promise<void> {
  await taken;
  taken = once(process, "message");
  process.send?.(message);
}

try {
  for await (const part of readExport(process.stdin, known, Number(mostBytes))) await send(part);
} catch (error) {
  if (!(error instanceof Refused)) throw error;
  await send(error.refusal);
}
