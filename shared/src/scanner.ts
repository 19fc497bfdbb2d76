import { limits } from "./limits.ts";
import { type Refusal, type RefusalCode, refuse } from "./refusal.ts";
import { likelyWord, plainDashes } from "./wording.ts";

/** Reads a notation from left to right, remembering where it is so that a mistake can be pointed at. */
export class Scanner {
  index = 0;
  readonly #text: string;
  readonly #code: RefusalCode;

  constructor(text: string, code: RefusalCode = "bad-profile") {
    this.#code = code;
    this.#text = plainDashes(text);
  }

  /** Where the next thing starts, counting from 1. */
  get position(): number {
    this.take(/\s*/y);
    return this.index + 1;
  }

  get isAtEnd(): boolean {
    return this.position > this.#text.length;
  }

  /** Moves past a match of a sticky pattern, and gives the match. */
  take(pattern: RegExp): RegExpExecArray | null {
    const match = this.peek(pattern);
    if (match) this.index += match[0].length;
    return match;
  }

  peek(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.index;
    return pattern.exec(this.#text);
  }

  mistake(message: string, position = this.position): Refusal {
    return refuse(this.#code, `${message} (position ${position}).`, position);
  }

  unknown(word: string, vocabulary: readonly string[], position = this.position): Refusal {
    const likely = likelyWord(word, vocabulary);
    const guess = likely === undefined ? "" : ` Did you mean "${likely}"?`;
    return refuse(this.#code, `Unknown "${word}" at position ${position}.${guess}`, position);
  }
}

export function checkProfileLength(text: string): Refusal | undefined {
  if (text.length <= limits.profileLength) return undefined;
  return refuse("too-large", `A profile may be at most ${limits.profileLength} characters long.`);
}
