import { once } from "node:events";
import type { Readable } from "node:stream";
import { type Refusal, Refused, refuse } from "@affray/shared/refusal";
import { portableRulesets } from "../../games/running.ts";
import { readExport } from "./export-file.ts";
import type { Briefing } from "./import-process.ts";
import type { Part } from "./reader.ts";
import { mayStartJson, type RulesPart, readRulesFile } from "./rules-file.ts";

// Reads the file on its standard input. It sends a part only when the last has been taken, so none pile up.

const { bundle, portable, mostBytes }: Briefing = (await once(process, "message"))[0];
const known = (await portableRulesets(bundle)).filter(({ id }) => portable.includes(id));
let taken: Promise<unknown> | undefined;

async function send(message: Part | RulesPart | Refusal): Promise<void> {
  await taken;
  taken = once(process, "message");
  process.send?.(message);
}

async function partsOf(file: Readable): Promise<AsyncGenerator<Part | RulesPart>> {
  await once(file, "readable");
  const first: Buffer | null = file.read(1);
  if (!first) throw new Refused(refuse("invalid", "That file is empty."));
  file.unshift(first);
  return mayStartJson(first.readUInt8()) ? readRulesFile(file) : readExport(file, known, mostBytes);
}

try {
  for await (const part of await partsOf(process.stdin)) await send(part);
} catch (error) {
  if (!(error instanceof Refused)) throw error;
  await send(error.refusal);
}
