export type DefenceKind = "immunity" | "weakness" | "resistance";

export interface Defence {
  kind: DefenceKind;
  /** A type, a group, a material, "all", "area", "precision" or "critical hits". */
  against: string;
  /** It is an immunity to none of those, but to a condition or a tag. */
  isWord?: true;
  /** Absent for an immunity, and for a defence that changes damage by a share of it. */
  amount?: number;
  /** "magical" or "non-magical". */
  only?: string;
  /** Any one exception gets past it, and an exception needs all its words: magical and silver. */
  except: readonly (readonly string[])[];
  /** The trait that gives it, when it is not on one of the sheet's lists. */
  trait?: string;
  house?: boolean;
}

/** In a game that has them, what weaknesses and resistances with no number add or take off. */
export interface Percents {
  weaknessPercent?: number;
  resistancePercent?: number;
}

export function percentOf(kind: DefenceKind, { weaknessPercent, resistancePercent }: Percents): number | undefined {
  return kind === "weakness" ? weaknessPercent : resistancePercent;
}

export function formatException(words: readonly string[]): string {
  return `${words.length > 1 ? "both " : ""}${words.join(" and ")}`;
}

/** "non-magical physical 10 (except silver)" */
export function formatDefence({ only, against, amount, except }: Defence): string {
  const exceptions = except.length > 0 ? `(except ${except.map(formatException).join(", ")})` : undefined;
  return [only, against, amount, exceptions].filter((word) => word !== undefined).join(" ");
}
