/** Which of a handful's dice still count. */
export interface Selection {
  verb: "keep" | "drop";
  end: "highest" | "lowest";
  count: number;
}

/** Dice of one kind that are thrown together, such as `4d6dl1`. */
export interface Handful {
  kind: "dice";
  count: number;
  /** A Fudge die shows −1, 0 or +1. */
  sides: number | "F";
  explodes: boolean;
  selections: Selection[];
}

export type Operator = "+" | "-" | "*" | "/";

/** A roll as it is typed in chat. Damage and healing use the plainer `DiceExpression`. */
export type Formula =
  | Handful
  | { kind: "number"; value: number }
  | { kind: "negative"; of: Formula }
  | { kind: "brackets"; of: Formula }
  | { kind: "noted"; of: Formula; note: string }
  | { kind: "operation"; operator: Operator; left: Formula; right: Formula };

export function formatHandful({ count, sides, explodes, selections }: Handful): string {
  const selected = selections.map(({ verb, end, count }) => `${verb[0]}${end[0]}${count}`).join("");
  return `${count}d${sides}${explodes ? "!" : ""}${selected}`;
}

export function formatFormula(formula: Formula): string {
  switch (formula.kind) {
    case "dice":
      return formatHandful(formula);
    case "number":
      return String(formula.value);
    case "negative":
      return `-${formatFormula(formula.of)}`;
    case "brackets":
      return `(${formatFormula(formula.of)})`;
    case "noted":
      return `${formatFormula(formula.of)}[${formula.note}]`;
    case "operation":
      return `${formatFormula(formula.left)}${formula.operator}${formatFormula(formula.right)}`;
  }
}
