import { statSync } from "node:fs";
import type { Ruleset } from "@affray/shared/engine/ruleset";
import { limits } from "@affray/shared/limits";
import { rulesets as builtIn } from "@affray/shared/rulesets/index";
import type { Bundle } from "./bundling.ts";
import { faultIn } from "./checking.ts";
import { runBundle } from "./running.ts";

/** The games that a server plays. */
export interface Games {
  rulesets: readonly Ruleset[];
  /** Those of them that came from the operator's modules. */
  added: readonly Ruleset[];
  /** The operator's modules, if there are any, for workers and browsers to run. */
  bundle: Bundle | undefined;
  /** The ids of those that a worker can play. Functions cannot be sent to one, so it lacks a game given as an object. */
  portable: readonly string[];
}

/** `given`, and then the rulesets that the modules in `files` export. It throws the reason why one cannot be served. */
export async function loadGames(files: readonly string[], given: readonly Ruleset[] = builtIn): Promise<Games> {
  const ids = given.map(({ id }) => id);
  const repeated = ids.find((id, index) => ids.indexOf(id) < index);
  if (repeated !== undefined) throw new Error(`Two rulesets have the id "${repeated}".`);
  const bundle = files.length > 0 ? await bundleOf(files) : undefined;
  const added = bundle ? await checkedRulesets(bundle, files, given) : [];
  const portable = [...given.filter((each) => builtIn.includes(each)), ...added].map(({ id }) => id);
  return { rulesets: [...given, ...added], added, bundle, portable };
}

async function bundleOf(files: readonly string[]): Promise<Bundle> {
  for (const file of files) {
    const found = statSync(file, { throwIfNoEntry: false });
    if (!found) throw new Error(`There is no game module ${file}.`);
    if (!found.isFile()) throw new Error(`${file} is not a file. Name the game's module itself.`);
  }
  const bundle = await (await import("./bundling.ts")).bundleGames(files);
  if (Buffer.byteLength(bundle.code) > limits.gameModuleBytes)
    throw new Error(`Game modules may come to ${limits.gameModuleBytes / 2 ** 20} MB in all, with what they import.`);
  return bundle;
}

async function checkedRulesets(
  bundle: Bundle,
  files: readonly string[],
  given: readonly Ruleset[],
): Promise<Ruleset[]> {
  const byModule = await runBundle(bundle).catch((error: unknown) => {
    throw traced(error, files.join(", "));
  });
  // A page looks among the built-in games first, so their ids are taken even where they are not offered.
  const known = [...builtIn, ...given];
  for (const [index, file] of files.entries()) {
    const exported = byModule[index] ?? [];
    if (exported.length === 0) throw new Error(`${file} exports no ruleset. See docs/adding-a-game.md.`);
    for (const ruleset of exported) {
      const holder = known.find(({ id }) => id === ruleset.id);
      const fault = holder ? `The id "${holder.id}" is taken by ${holder.name}.` : tryOut(ruleset, file);
      if (fault) throw new Error(`${file}: ${fault}`);
      known.push(ruleset);
    }
  }
  return byModule.flat();
}

function tryOut(ruleset: Ruleset, file: string): string | undefined {
  try {
    return faultIn(ruleset);
  } catch (error) {
    throw traced(error, file);
  }
}

/** What a game threw, after the line of its own that was running. Its frames have paths, and the core's have URLs. */
function traced(error: unknown, otherwise: string): Error {
  const stack = error instanceof Error ? (error.stack ?? "") : "";
  const place = /^ +at (?:[^(]* \()?((?:\/|\w:\\).+:\d+:\d+)\)?$/m.exec(stack)?.[1];
  return new Error(`${place ?? otherwise}: ${error instanceof Error ? error.message : error}`);
}
