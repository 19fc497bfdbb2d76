import type { Die } from "../../dice/dice.ts";
import { formatDice } from "../../dice/expression.ts";
import type { Passage } from "../../engine/passage.ts";
import { afterReactions } from "../../engine/reactions.ts";
import { rollWith, tallyOf, totalOf } from "../../mechanics/modifiers.ts";
import { say } from "../../visibility/report.ts";
import { capitalised } from "../../wording.ts";
import { criticalRolls } from "./critical.ts";
import { Defences, type Share } from "./defences.ts";
import type { D20Game, D20Rules, Roll } from "./game.ts";
import { attachPersistent } from "./persistent.ts";
import { hasTag, type Profile, wordsOf } from "./profile.ts";
import { hasVoidHealing } from "./sheet.ts";

interface Circumstances<G extends D20Game> {
  /** The weapon that scored a critical. */
  critical?: G["weapon"] | undefined;
  /** The cloud that deals it. */
  cloud?: string;
}

/** A profile lands on the passage's subject: its damage, and then its persistent parts. */
export function landHit<G extends D20Game>(
  rules: D20Rules<G>,
  passage: Passage<G>,
  profile: Profile,
  { critical, cloud }: Circumstances<G> = {},
): void {
  if (passage.subject.status === "dead") {
    passage.note("Already dead");
    return;
  }
  passage.play.workBudget.spend("step", profile.parts.length);
  const parts = profile.parts.filter(({ kind }) => kind !== "persistent");
  const rolls = critical && parts.length > 0 ? criticalRolls(rules, parts, critical, passage.play.settings) : parts;
  const dealt = dealDamage(rules, passage, profile, rolls);
  const isNegated = parts.length > 0 && dealt === 0 && !hasTag(profile, "clings");
  attachPersistent(rules, passage, profile, { isNegated, cloud: hasTag(profile, "while inside") ? cloud : undefined });
}

/** The save, the dice, the defences and the pools. Gives the damage after defences. */
export function dealDamage<G extends D20Game>(
  rules: D20Rules<G>,
  passage: Passage<G>,
  profile: Profile,
  rolls: readonly Roll[],
): number {
  const defences = new Defences(rules, passage, profile);
  const isSaved = rolls.length > 0 && defences.bypass?.of !== "everything" && rollSave(passage, profile);
  const { dice, shares } = rollParts(passage, withoutWastedPrecision(passage, defences, rolls));
  const firstPhysical = shares.find(({ type }) => defences.vocabulary.groups.physical.includes(type));
  const food = shares.find(({ type }) => type === "void" && hasVoidHealing(passage.subject.sheet));
  const resisted = shares
    .filter((share) => share !== food)
    .map((share) => ({
      type: share.type,
      amount: defences.reduce(isSaved ? afterSave(passage, share) : share, share === firstPhysical),
    }));
  const byType = rules.isSecret?.(profile) ? resisted : afterReactions(passage, resisted);
  for (const { type, amount } of byType) passage.deal(amount, { type });
  if (byType.some(({ type, amount }) => amount > 0 && defences.vocabulary.groups.physical.includes(type)))
    for (const material of profile.materials) passage.hurtBy(material);
  const total = byType.reduce((sum, { amount }) => sum + amount, 0);
  rules.land(passage, { profile, dice, byType, total });
  if (food && passage.subject.status !== "dead") feedOnVoid(passage, food);
  else if (food) passage.adjust("The dead are not healed", -food.amount, { type: food.type });
  return total;
}

function rollSave<G extends D20Game>(passage: Passage<G>, profile: Profile): boolean {
  const { save } = profile;
  if (!save) return false;
  const { play, subject, cause } = passage;
  const target = cause.source === null ? undefined : play.state.combatants.get(cause.source);
  const tally = tallyOf(play, subject, ["save", save.kind], { target, tags: wordsOf(profile), secret: cause.secret });
  return rollWith(passage, "save", tally, (terms) => {
    const die = passage.die("save", 20);
    const modifiers = [{ label: "bonus", amount: subject.sheet.saves[save.kind] }, ...terms];
    const isSaved = die.face + totalOf(modifiers) >= save.dc;
    passage.test({
      label: `${capitalised(save.kind)} save`,
      dice: [die],
      modifiers,
      needs: save.dc,
      numbersOf: null,
      outcome: isSaved ? "saved" : "failed",
      mark: isSaved ? "saved" : undefined,
      house: true,
    });
    return isSaved;
  });
}

/** House ruling. Silent void does nothing, since healing would be noticed. */
function feedOnVoid<G extends D20Game>(passage: Passage<G>, { type, amount }: Share): void {
  passage.note(passage.defence("It has void healing, so the void heals it", "The void heals it"), { house: true });
  if (passage.cause.secret) passage.adjust("Silent, so it is not healed", -amount, { type, house: true });
  else passage.play.ruleset.heal(passage, { amount, pool: undefined, magical: false, restoration: false });
}

function withoutWastedPrecision<G extends D20Game>(
  passage: Passage<G>,
  defences: Defences<G>,
  rolls: readonly Roll[],
): readonly Roll[] {
  const precise = rolls.filter(({ kind }) => kind === "precision");
  const immunity = precise.length > 0 && defences.immunityToManner("precision");
  if (!immunity) return rolls;
  passage.note(say`${immunity}: ${precise.map(({ amount }) => formatDice(amount)).join(" + ")} precision is dropped`);
  return rolls.filter(({ kind }) => kind !== "precision");
}

function rollParts<G extends D20Game>(passage: Passage<G>, rolls: readonly Roll[]): { dice: Die[]; shares: Share[] } {
  const dice: Die[] = [];
  const shares = new Map<string, Share>();
  for (const { amount, type, kind, remark, factor = 1, house = false } of rolls) {
    const label = `${capitalised(kind === "precision" ? `precision, as ${type}` : type)}${remark ? ` (${remark})` : ""}`;
    const rolled = passage.roll(label, amount, { type, house });
    const total = rolled.total * factor;
    if (factor > 1) passage.adjust(`Critical, × ${factor}`, total - rolled.total, { type, house: true });
    const share = shares.get(type) ?? { type, amount: 0, precision: 0 };
    const precision = share.precision + (kind === "precision" ? total : 0);
    shares.set(type, { type, amount: share.amount + total, precision });
    dice.push(...rolled.dice);
  }
  return { dice, shares: [...shares.values()] };
}

function afterSave<G extends D20Game>(passage: Passage<G>, { type, amount, precision }: Share): Share {
  const { savePercent } = passage.play.settings;
  const leftOf = (whole: number): number => Math.floor((whole * savePercent) / 100);
  const does = savePercent === 50 ? "halves" : `leaves ${savePercent}% of`;
  passage.adjust(`The save ${does} the ${type}`, leftOf(amount) - amount, { type, house: true });
  return { type, amount: leftOf(amount), precision: leftOf(precision) };
}
