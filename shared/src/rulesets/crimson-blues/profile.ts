import { diceOf, formatDice } from "../../dice/expression.ts";
import type { Reach } from "../../engine/ruleset.ts";
import { limits } from "../../limits.ts";
import { plural } from "../../wording.ts";
import { type Band, type Duration, durations, squaresIn } from "./bands.ts";
import { type DamageType, formatType } from "./damage-types.ts";
import { blastOf, type ExplosiveClass, type Fragments } from "./explosives.ts";
import type { Settings } from "./settings.ts";

/** Damage as it is written: one amount, and the types that share it. */
export interface Damage {
  count: number;
  sides: number | undefined;
  bonus: number;
  divisor: number;
  types: readonly DamageType[];
}

/** The dice of one type, which are rolled together. */
export interface DiceGroup extends Omit<Damage, "types"> {
  type: DamageType;
}

export const modifierConditions = {
  LUZ: "illuminated",
  SBL: "severe-bleeding",
  EMP: "electrified",
  BLD: "bleeding",
  STN: "stunned",
  PSN: "poisoned",
  BRN: "burning",
  ION: "ionised",
  CRS: "cursed",
} as const;
export type ModifierCode = keyof typeof modifierConditions;

/** What a hit or a cloud does to one creature. With no damage it is NDM. */
export interface Effect {
  damage: readonly Damage[];
  pen: number;
  modifiers: readonly { code: ModifierCode; duration: Duration }[];
}

export interface CloudProfile {
  radius: Band;
  duration: Duration;
  smoke: boolean;
  effect: Effect;
}

export interface Profile extends Effect {
  explosive: ExplosiveClass | undefined;
  fragments: Fragments | undefined;
  clouds: readonly CloudProfile[];
}

/** The dice are divided among the types. Spare dice, and any flat bonus, go to the first. */
export function groupsOf({ damage }: Effect): DiceGroup[] {
  return damage.flatMap(({ count, sides, bonus, divisor, types }) =>
    types.map((type, index) => ({
      type,
      sides,
      divisor,
      count: Math.floor(count / types.length) + (index === 0 ? count % types.length : 0),
      bonus: index === 0 ? bonus : 0,
    })),
  );
}

function formatAmount({ count, sides = 0, bonus, divisor }: Omit<Damage, "types">): string {
  return `${formatDice(diceOf(count, sides, bonus))}${divisor > 1 ? ` / ${divisor}` : ""}`;
}

/** A cloud's effect in the notation; empty if it has none. */
export function formatEffect({ damage, modifiers }: Effect): string {
  return [
    ...damage.map((each) => `${formatAmount(each)} ${each.types.map(formatType).join("/")}`),
    ...modifiers.map(({ code, duration }) => code + "+".repeat(durations.indexOf(duration))),
  ].join(" | ");
}

export function reachOf({ explosive, fragments, clouds }: Profile, settings: Settings): Reach {
  const ring = (label: string, band: Band) =>
    ({ label, shape: { kind: "burst", radius: squaresIn(band, settings) } }) as const;
  const blast = blastOf(explosive);
  if (blast === "everything") {
    return {
      lands: true,
      rings: [{ label: "Blast", shape: { kind: "burst", radius: 2 * limits.boardSide, throughWalls: true } }],
    };
  }
  const rings = [
    // A light explosive with no fragments reaches only what it hits, but may still be aimed at a square.
    blast
      ? ring("Blast", blast)
      : explosive && !fragments && ({ label: "Impact", shape: { kind: "burst", radius: 0 } } as const),
    fragments && !blast && ring("Fragments", fragments.full),
    fragments?.reduced && ring("Fragments", fragments.reduced),
    ...clouds.map(({ smoke, radius }) => ring(smoke ? "Smoke" : "Cloud", radius)),
  ];
  return { lands: blast !== undefined, rings: rings.filter((each) => typeof each === "object") };
}

export function explainProfile(profile: Profile, settings: Settings): string {
  const { explosive, fragments, clouds, pen } = profile;
  const squares = (band: Band): string => plural(squaresIn(band, settings), "square");
  const blast = blastOf(explosive);
  if (blast === "everything" && profile.damage.length > 0) return "kills everything on the board";
  const parts = [
    ...explainEffect(profile, settings),
    pen !== 0 && `${pen} PEN`,
    blast && (blast === "everything" ? "reaches the whole board" : `blast to ${squares(blast)}`),
    fragments && `fragments to ${squares(fragments.reduced ?? fragments.full)}`,
    ...clouds.map(({ smoke, radius, duration, effect }) => {
      const inside = explainEffect(effect, settings).join(", ");
      const size = `to ${squares(radius)} for ${plural(settings.durations[duration], "round")}`;
      return `${smoke ? "smoke" : "a cloud"} ${size}${inside && ` (${inside})`}`;
    }),
  ];
  return parts.filter(Boolean).join(", ") || "no effect";
}

function explainEffect(effect: Effect, settings: Settings): string[] {
  const damage = groupsOf(effect).map((group) => `${formatAmount(group)} ${group.type}`);
  const conditions = effect.modifiers.map(
    ({ code, duration }) =>
      `${modifierConditions[code].replace("-", " ")} for ${plural(settings.durations[duration], "round")}`,
  );
  return [damage.join(" + "), ...conditions].filter(Boolean);
}
