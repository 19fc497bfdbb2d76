import { isRefusal, type Refusal } from "../../refusal.ts";
import { type Defence, type DefenceKind, formatException, type Percents, percentOf } from "./defence.ts";
import { parseDefences } from "./defence-parser.ts";
import type { D20Game } from "./game.ts";
import type { Lexicon } from "./lexicon.ts";

const kindsByField: Partial<Record<string, DefenceKind>> = { immunities: "immunity", resistances: "resistance" };

export function explainDefence(
  field: string,
  text: string,
  lexicon: Lexicon,
  settings: D20Game["settings"],
): string | Refusal {
  const defences = parseDefences(text, kindsByField[field] ?? "weakness", lexicon, settings);
  return isRefusal(defences) ? defences : defences.map((defence) => sentenceFor(defence, settings)).join(" ");
}

function sentenceFor({ kind, against, amount, only, except, isWord }: Defence, percents: Percents): string {
  if (isWord) return `Ignores any condition or ability that is called or tagged ${against}.`;
  const words = [only, against, against === "critical hits" ? undefined : "damage"];
  const subject = words.filter((word) => word !== undefined && !(only && word === "all")).join(" ");
  const unless = except.length > 0 ? `, unless it is ${except.map(formatException).join(" or ")}` : "";
  if (kind === "immunity") return `Ignores ${subject}${unless}.`;
  return `Takes ${amount ?? `${percentOf(kind, percents)}%`} ${kind === "weakness" ? "more" : "less"} from ${subject}${unless}.`;
}
