import type { Ruleset } from "@affray/shared/engine/ruleset";
import { rulesets as builtIn } from "@affray/shared/rulesets/index";
import type { Bundle } from "./bundling.ts";

/** The rulesets that each module exports. A fault in one is traced to the line of the operator's own file. */
export async function runBundle({ code, sourceMap }: Bundle): Promise<Ruleset[][]> {
  const { rulesetsByModule } = await import("@affray/shared/game-modules/script");
  process.setSourceMapsEnabled(true);
  const mapUrl = `data:application/json;base64,${Buffer.from(sourceMap).toString("base64")}`;
  // biome-ignore lint/security/noGlobalEval: it is the operator's own code, and Node 20 follows no source map in node:vm or a data: URL.
  return rulesetsByModule(globalThis.eval(`${code}\n//# sourceURL=games.js\n//# sourceMappingURL=${mapUrl}`));
}

/** For a worker: every game that it can play. */
export async function portableRulesets(bundle: Bundle | undefined): Promise<Ruleset[]> {
  return [...builtIn, ...(bundle ? await runBundle(bundle) : []).flat()];
}
