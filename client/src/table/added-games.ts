import type { Ruleset } from "@affray/shared/engine/ruleset";
import type { GamesScript } from "@affray/shared/game-modules/script";
import { rulesets as builtIn } from "@affray/shared/rulesets/index";

const address = "/games.js";
let added: Promise<Ruleset[]> | undefined;

async function fetchAdded(): Promise<Ruleset[]> {
  const { default: script }: { default: GamesScript | null } = await import(/* @vite-ignore */ address);
  return script ? (await import("@affray/shared/game-modules/script")).rulesetsByModule(script).flat() : [];
}

/** The games that the operator has added to this server, for a page or a worker. */
export function addedRulesets(): Promise<Ruleset[]> {
  added ??= fetchAdded();
  return added;
}

export async function findRuleset(game: string): Promise<Ruleset | undefined> {
  const isIt = ({ id }: Ruleset): boolean => id === game;
  return builtIn.find(isIt) ?? (await addedRulesets()).find(isIt);
}
