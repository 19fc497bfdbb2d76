import { checkDiceLimits } from "../../dice/expression.ts";
import { isRefusal, type Refusal, refuse } from "../../refusal.ts";
import type { Lexicon } from "./lexicon.ts";
import type { Profile } from "./profile.ts";
import { parseProfile } from "./profile-parser.ts";
import type { D20Settings } from "./settings.ts";

export function addDamage(
  profile: Profile,
  more: number | string,
  lexicon: Lexicon,
  settings: D20Settings,
): Profile | Refusal {
  const first = profile.parts.find(({ kind }) => kind === "plain");
  if (typeof more === "number") {
    const raised = first && { ...first, amount: { ...first.amount, bonus: first.amount.bonus + more } };
    return { ...profile, parts: profile.parts.map((part) => (raised && part === first ? raised : part)) };
  }
  if (more.includes("|")) return refuse("bad-profile", "Extra damage has no tags of its own.", more.indexOf("|") + 1);
  // Precision alone reads only after a part for it to join.
  const lead = first && /precision/i.test(more) ? `0 ${first.type} + ` : "";
  const extra = parseProfile(lead + more, lexicon, settings);
  if (isRefusal(extra)) {
    const alone = parseProfile(more, lexicon, settings);
    return isRefusal(alone) ? alone : extra;
  }
  const parts = [...profile.parts, ...extra.parts.slice(lead ? 1 : 0)];
  return checkDiceLimits(parts.map(({ amount }) => amount)) ?? { ...profile, parts };
}
