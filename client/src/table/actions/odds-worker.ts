import "../../jitless.ts";
import { type Odds, oddsOf } from "@affray/shared/preview/odds";
import type { Knowledge } from "@affray/shared/preview/predicted-table";
import type { StrikeCommand } from "@affray/shared/preview/rehearsal";
import { isRefusal } from "@affray/shared/refusal";
import { rulesets } from "@affray/shared/rulesets/index";
import { expose } from "comlink";

function workOutOdds(known: Omit<Knowledge, "ruleset">, command: StrikeCommand, budgetMs: number): Odds | undefined {
  const deadline = performance.now() + budgetMs;
  const ruleset = rulesets.find(({ id }) => id === known.view.ruleset);
  const odds = ruleset && oddsOf({ ...known, ruleset }, command, () => performance.now() > deadline);
  return isRefusal(odds) ? undefined : odds;
}

export type WorkOutOdds = typeof workOutOdds;

expose(workOutOdds);
