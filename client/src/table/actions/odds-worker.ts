import "../../jitless.ts";
import { type Odds, oddsOf } from "@affray/shared/preview/odds";
import type { Knowledge } from "@affray/shared/preview/predicted-table";
import type { StrikeCommand } from "@affray/shared/preview/rehearsal";
import { isRefusal } from "@affray/shared/refusal";
import { expose } from "comlink";
import { findRuleset } from "../added-games.ts";

async function workOutOdds(
  known: Omit<Knowledge, "ruleset">,
  command: StrikeCommand,
  budgetMs: number,
): Promise<Odds | undefined> {
  // A failed import is never tried again, so the page must hear of it and start another worker.
  const ruleset = await findRuleset(known.view.ruleset).catch(reportError);
  const deadline = performance.now() + budgetMs;
  if (!ruleset) return undefined;
  const odds = oddsOf({ ...known, ruleset }, command, () => performance.now() > deadline);
  return isRefusal(odds) ? undefined : odds;
}

export type WorkOutOdds = typeof workOutOdds;

expose(workOutOdds);
