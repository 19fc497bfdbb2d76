import "../../jitless.ts";
import type { Knowledge } from "@affray/shared/preview/imagined-table";
import { type Odds, oddsOf } from "@affray/shared/preview/odds";
import type { StrikeCommand } from "@affray/shared/preview/rehearsal";
import { isRefusal } from "@affray/shared/refusal";
import { rulesets } from "@affray/shared/rulesets/index";
import { expose } from "comlink";

/** Leaves room, within 200 ms, for the messages and the drawing. */
const budgetMs = 110;

function reckon(known: Omit<Knowledge, "ruleset">, command: StrikeCommand): Odds | undefined {
  const deadline = performance.now() + budgetMs;
  const ruleset = rulesets.find(({ id }) => id === known.view.ruleset);
  const odds = ruleset && oddsOf({ ...known, ruleset }, command, () => performance.now() > deadline);
  return isRefusal(odds) ? undefined : odds;
}

export type Reckon = typeof reckon;

expose(reckon);
