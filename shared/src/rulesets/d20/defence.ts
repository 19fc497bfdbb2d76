export type DefenceKind = "immunity" | "weakness" | "resistance";

export interface Defence {
  kind: DefenceKind;
  /** A type, a group, a material, "all", "precision" or "critical hits". */
  against: string;
  /** It is an immunity to none of those, but to a condition or a tag. */
  isWord?: true;
  /** Absent for an immunity, and for a weakness that adds a share. */
  amount?: number;
  /** "magical" or "non-magical". */
  only?: string;
  /** Any one exception gets past it, and an exception needs all its words: magical and silver. */
  except: readonly (readonly string[])[];
  /** The trait that gives it, when it is not on one of the sheet's lists. */
  trait?: string;
  house?: boolean;
}

export function formatException(words: readonly string[]): string {
  return `${words.length > 1 ? "both " : ""}${words.join(" and ")}`;
}

/** "non-magical physical 10 (except silver)" */
export function formatDefence({ only, against, amount, except }: Defence): string {
  const exceptions = except.length > 0 ? `(except ${except.map(formatException).join(", ")})` : undefined;
  return [only, against, amount, exceptions].filter((word) => word !== undefined).join(" ");
}
