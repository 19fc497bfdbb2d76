import { type Chapter, type Clause, formatHeadline } from "../ledger/headline.ts";
import type { Cue, PassageView } from "../ledger/steps.ts";
import { gmOnly, type Sees, type Visibility } from "./audience.ts";

/** Text that may read differently for different viewers. */
export type Words = string | ((sees: Sees) => string);

export function wordsFor(words: Words, sees: Sees): string {
  return typeof words === "string" ? words : words(sees);
}

export function guarded(visibility: Visibility, text: Words, otherwise = ""): Words {
  return (sees) => (sees(visibility) ? wordsFor(text, sees) : otherwise);
}

/** Joins text and guarded words: say`${attacker} hits ${target}`. */
export function say(literals: TemplateStringsArray, ...parts: (Words | number)[]): Words {
  return (sees) =>
    parts.reduce<string>(
      (text, part, index) => `${text}${typeof part === "number" ? part : wordsFor(part, sees)}${literals[index + 1]}`,
      literals[0] ?? "",
    );
}

/** The command that a clause tells of, for those who may know that it was sent. */
export interface Lead {
  type: string;
  forced: boolean;
  whoKnowsSender: Visibility;
  /** Whom a whisper is for. */
  to?: { seat: string; name: string };
}

export interface ReportClause {
  words: Words;
  visibility: Visibility;
  focus?: string | undefined;
  cause?: Clause["cause"];
  doer?: Clause["doer"];
  /** For a mention of a deed, such as an ability's strike: whose it is. */
  actor?: string | undefined;
  /** It tells the use of an ability. */
  isUse?: boolean | undefined;
  lead?: Lead;
  /** A user's own words, to be left exactly as typed. */
  verbatim?: boolean;
}

export interface LogText {
  text: string;
  lead: Lead | undefined;
  /** There is no clause and no passage for this viewer. */
  isSilent: boolean;
}

const mostQuotes = 4;

/** All that a command has to tell, each part with who may be told. */
export class Report {
  readonly clauses: ReportClause[] = [];
  readonly passages: { viewFor(sees: Sees): PassageView | undefined }[] = [];
  readonly cues: ((sees: Sees) => Cue | undefined)[] = [];
  /** The text of abilities that leave something to rule on. It ends the line, so that what came of them is read first. */
  readonly quotes: { name: string; text: string; visibility: Visibility }[] = [];
  /** The objections that forcing the command set aside, each with who may know of it. */
  readonly waived: { text: string; visibility: Visibility }[] = [];

  /** How each attack roll and each ability's save came out, for the odds. */
  readonly attacks: { id: string; isHit: boolean }[] = [];
  readonly saves: { id: string; degree: string }[] = [];

  /** How much had been told when a turn last ended. */
  #turnEnd: { clauses: number; passages: number } | undefined;

  /** What comes next belongs to another turn, so the line tells it after all that came of this one. */
  endTurn(): void {
    this.#turnEnd = { clauses: this.clauses.length, passages: this.passages.length };
  }

  retract(index: number): void {
    this.clauses.splice(index, 1);
    if (this.#turnEnd && index < this.#turnEnd.clauses) this.#turnEnd.clauses--;
  }

  /** Tells all that it has so far to the GM alone. The others still get the net change to their view. */
  keepForGm(): void {
    const { clauses, quotes, passages, cues } = this;
    for (const clause of [...clauses, ...quotes]) clause.visibility = gmOnly;
    for (const [index, passage] of passages.entries())
      passages[index] = { viewFor: (sees) => (sees(gmOnly) ? passage.viewFor(sees) : undefined) };
    for (const [index, cue] of cues.entries()) cues[index] = (sees) => (sees(gmOnly) ? cue(sees) : undefined);
  }

  /** The entry's one line for a viewer, given the ledger that it sees. */
  logTextFor(sees: Sees, ledger: readonly PassageView[]): LogText {
    const seen = this.clauses.filter(({ visibility }) => sees(visibility));
    const given = seen.find(({ verbatim }) => verbatim);
    const hasSeveralUses = seen.filter(({ isUse }) => isUse).length > 1;
    const quoted = this.quotes
      .filter(({ visibility }) => sees(visibility))
      .map(({ name, text }) => ` “${hasSeveralUses ? `${name}: ` : ""}${text.replace(/\s+/g, " ")}”`);
    return {
      text: given
        ? wordsFor(given.words, sees)
        : formatHeadline(...this.#chaptersFor(sees, ledger)) + [...new Set(quoted)].slice(0, mostQuotes).join(""),
      lead: seen.find(({ lead }) => lead)?.lead,
      isSilent: seen.length + ledger.length === 0,
    };
  }

  #chaptersFor(sees: Sees, ledger: readonly PassageView[]): Chapter[] {
    const told = (clauses: readonly ReportClause[]): Clause[] =>
      clauses
        .filter(({ visibility }) => sees(visibility))
        .map(({ words, focus, cause, doer }) => ({ text: wordsFor(words, sees), focus, cause, doer }));
    if (!this.#turnEnd) return [{ clauses: told(this.clauses), ledger }];
    const { clauses, passages } = this.#turnEnd;
    const seenBefore = this.passages.slice(0, passages).filter((passage) => passage.viewFor(sees)).length;
    return [
      { clauses: told(this.clauses.slice(0, clauses)), ledger: ledger.slice(0, seenBefore) },
      { clauses: told(this.clauses.slice(clauses)), ledger: ledger.slice(seenBefore) },
    ];
  }
}
