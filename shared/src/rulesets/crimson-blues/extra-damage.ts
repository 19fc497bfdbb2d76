import { limits } from "../../limits.ts";
import { isRefusal, type Refusal, refuse } from "../../refusal.ts";
import type { Profile } from "./profile.ts";
import { parseProfile } from "./profile-parser.ts";
import type { Settings } from "./settings.ts";

/** Extra damage may bring modifiers such as BLD. The PEN and the area stay the weapon's. */
export function addDamage(profile: Profile, more: number | string, settings: Settings): Profile | Refusal {
  if (typeof more === "number") {
    const [first, ...others] = profile.damage;
    return first
      ? { ...profile, damage: [{ ...first, bonus: first.bonus + more * first.divisor }, ...others] }
      : profile;
  }
  const extra = parseProfile(more, settings);
  if (isRefusal(extra)) return extra;
  if (extra.pen !== 0 || extra.explosive || extra.clouds.length > 0)
    return refuse("bad-profile", "Extra damage has no PEN and no area of its own.");
  const damage = [...profile.damage, ...extra.damage];
  if (damage.reduce((sum, { count }) => sum + count, 0) > limits.dice)
    return refuse("too-large", `That is more than the limit of ${limits.dice} dice.`);
  return { ...profile, damage, modifiers: [...profile.modifiers, ...extra.modifiers] };
}
