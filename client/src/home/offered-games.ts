import type { Ruleset } from "@affray/shared/engine/ruleset";
import { isRefusal, type Refusal } from "@affray/shared/refusal";
import { rulesets as builtIn } from "@affray/shared/rulesets/index";
import { useLoaded } from "../design/loading.tsx";
import { fetchCode } from "../design/page-code.ts";
import { addedRulesets } from "../table/added-games.ts";

/** The built-in games at once, and after them the operator's when they have arrived, or why they have not. */
export function useOfferedGames(): { rulesets: readonly Ruleset[]; trouble?: Refusal } {
  const [added = []] = useLoaded(() => fetchCode(addedRulesets), []);
  return isRefusal(added) ? { rulesets: builtIn, trouble: added } : { rulesets: [...builtIn, ...added] };
}
