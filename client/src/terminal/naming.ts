import { type Refusal, refuse, type Square } from "@affray/shared/index";

interface Named {
  id: string;
  name: string;
  /** What stands for it on the board. */
  mark?: string;
}

function plain(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\p{M}"'‘’“”]/gu, "")
    .replace(/[\s\p{Pd}]+/gu, " ")
    .trim()
    .toLowerCase();
}

/** The one thing that the text means: by its mark, its id, its name, or the start of a word in its name. */
export function pick<T extends Named>(text: string, choices: readonly T[], noun: string): T | Refusal {
  const wanted = plain(text);
  const ways: ((choice: T) => boolean)[] = [
    ({ mark }) => mark?.toLowerCase() === wanted,
    ({ id }) => id === text,
    ({ name }) => plain(name) === wanted,
    ({ name }) => ` ${plain(name)}`.includes(` ${wanted}`),
  ];
  const [only, ...others] = ways.map((way) => choices.filter(way)).find(({ length }) => length > 0) ?? [];
  if (only && others.length === 0) return only;
  const list = (among: readonly T[]): string =>
    among.map(({ name, mark }) => (mark ? `${name} (${mark})` : name)).join(", ");
  if (only) return refuse("invalid", `Which ${noun}? ${list([only, ...others])}.`);
  if (choices.length === 0) return refuse("not-found", `There is no ${noun} to choose.`);
  return refuse("not-found", `There is no ${noun} "${text}". Choose from ${list(choices)}.`);
}

/** "3 4", "3,4" or "(3, 4)". */
export function squareIn(text: string): Square | undefined {
  const [, x, y] = /^[([]?\s*(\d{1,6})\s*[,\s]\s*(\d{1,6})\s*[)\]]?$/.exec(text.normalize("NFKC")) ?? [];
  return x && y ? [Number(x), Number(y)] : undefined;
}

/** Marks of one or two characters. A combatant keeps its own for the whole visit, so none ever changes its meaning. */
export class Marks {
  readonly #byId = new Map<string, string>();

  of(id: string, name: string): string {
    const mark = this.#byId.get(id) ?? this.#firstFree(name);
    this.#byId.set(id, mark);
    return mark;
  }

  #firstFree(name: string): string {
    const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
    const initials = [...(plain(name).replace(/^the /, "").toUpperCase().match(/[A-Z]/)?.[0] ?? ""), ...letters];
    const taken = new Set(this.#byId.values());
    const candidates = initials.flatMap((initial) => ["", ..."23456789", ...letters].map((second) => initial + second));
    return candidates.find((mark) => !taken.has(mark)) ?? "??";
  }
}
