import { flat } from "../../dice/expression.ts";
import type { Passage } from "../../engine/passage.ts";
import type { Play } from "../../engine/play.ts";
import { causeOf, endConditions } from "../../mechanics/conditions.ts";
import type { Combatant, Condition } from "../../state/records.ts";
import type { Hit } from "../d20/game.ts";
import { hasTag, type Profile } from "../d20/profile.ts";
import { decay, dying, endedByDamage } from "./conditions.ts";
import { fireContingencies } from "./contingencies.ts";
import type { Wawn } from "./game.ts";
import { fall } from "./going-down.ts";
import { apparentLevel, changeOpenly, type Loss, lower, type PoolId, poolIds, trueLevel } from "./levels.ts";
import { endDecay, loseSilently } from "./silence.ts";

const floors = [
  { tag: "polite", floor: 1 },
  { tag: "nonlethal", floor: 0 },
];

export function land(passage: Passage<Wawn>, { profile, byType, total }: Hit): void {
  if (total === 0) return;
  const before = passage.subject;
  const isSilent = hasTag(profile, "silent") || passage.cause.secret;
  const { floor, cruelty, lowestMax } = mannerOf(passage, profile);
  const psychic = byType.find(({ type }) => type === "psychic")?.amount ?? 0;
  const amounts: Record<PoolId, number> = { health: total - psychic, psyche: psychic };
  const struck = poolIds.filter((id) => amounts[id] > 0);
  for (const id of struck) {
    const loss = { amount: amounts[id], floor, cruelty, lowestMax };
    if (isSilent) loseSilently(passage, id, loss);
    else changeOpenly(passage, id, (level) => lower(level, loss));
  }
  if (isSilent) {
    fall(passage, before, false);
    return;
  }
  endConditions(passage, ({ id }) => endedByDamage.some((each) => each.id === id), "it took damage");
  const downs = !hasTag(profile, "polite") && struck.some((id) => trueLevel(passage.subject, id).value <= 0);
  fall(passage, before, downs);
  fireContingencies(passage.play, passage.subject);
}

/** The notes are written whether or not a floor is reached, since that could tell of silent damage. */
function mannerOf(passage: Passage<Wawn>, profile: Profile): Omit<Loss, "amount"> {
  const limit = floors.find(({ tag }) => hasTag(profile, tag));
  const cruelty = hasTag(profile, "cruel") ? (profile.percents.cruel ?? 100) : 0;
  if (hasTag(profile, "silent")) passage.note("Silent: the victim does not know");
  if (limit) passage.note(`${limit.tag}: it cannot take a pool below ${limit.floor}`);
  if (cruelty > 0) passage.note(`Cruel: max loses ${cruelty}% of what the pool does`, { house: limit !== undefined });
  return { floor: limit?.floor, cruelty, lowestMax: passage.play.settings.lowestMax };
}

export function tick(play: Play<Wawn>, bearer: Combatant<Wawn>, condition: Condition): void {
  const { dyingLoss, decayDamage } = play.settings;
  const isDying = condition.id === dying.id;
  const drained = poolIds.filter((id) =>
    isDying ? apparentLevel(bearer, id).value < 0 : decay[id].id === condition.id,
  );
  if (drained.length === 0) return;
  const passage = play.passage(bearer, causeOf(condition));
  for (const id of drained) {
    const amount = passage.roll(condition.label, flat(isDying ? dyingLoss : decayDamage), { house: true }).total;
    passage.deal(amount);
    if (isDying) changeOpenly(passage, id, (level) => lower(level, { amount }));
    else loseSilently(passage, id, { amount });
  }
  endDecay(passage);
  fall(passage, bearer, false);
}
