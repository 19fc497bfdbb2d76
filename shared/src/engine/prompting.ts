import type { Dice } from "../dice/dice.ts";
import { EnteredFaces } from "../dice/entered-faces.ts";
import { limits } from "../limits.ts";
import type { Refusal } from "../refusal.ts";
import type { Decision, Prompt } from "../state/waiting.ts";
import type { Words } from "../visibility/report.ts";

/** A chance for a combatant to use a reaction. */
export interface Question {
  actor: string;
  ability: string;
  /** The creature that set it off. */
  cause: string;
  words: Words;
}

/** The question that a command has stopped at, with the dice and the decisions that led there. */
export interface OpenQuestion extends Question, Pick<Prompt, "chance" | "dice" | "decisions"> {}

/** What an earlier run of the same command rolled and decided. */
export type Progress = Pick<Prompt, "dice" | "decisions">;

/**
 * A command's dice and decisions, which repeat those of its earlier run. Past an open question the command runs on
 * as if nobody reacted: that is what a preview shows, and it finds a refusal before anyone is kept waiting for it.
 */
export class Prompting implements Dice {
  open: OpenQuestion | undefined;
  readonly #source: Dice;
  readonly #earlier: Progress | undefined;
  readonly #dice: Prompt["dice"] = [];
  #decisions: Map<string, Decision> | undefined;
  #chances: Map<string, number> | undefined;
  #newestFaces: EnteredFaces | undefined;

  constructor(source: Dice, earlier?: Progress) {
    this.#source = source;
    this.#earlier = earlier;
  }

  /** The command has run before, and was found to be its sender's to send. */
  get isResumed(): boolean {
    return this.#earlier !== undefined;
  }

  get mayAsk(): boolean {
    return (this.#earlier?.decisions.filter(({ response }) => response).length ?? 0) < limits.promptsPerCommand;
  }

  /** A face entered with the newest response that its die does not have. */
  get badRoll(): Refusal | undefined {
    return this.#newestFaces?.fault;
  }

  roll(sides: number): number {
    if (this.open) return this.#source.roll(sides);
    const stored = this.#earlier?.dice[this.#dice.length];
    const face = stored?.[0] === sides ? stored[1] : this.#source.roll(sides);
    this.#dice.push([sides, face]);
    return face;
  }

  /** What was decided in an earlier run stands, whatever `choose` would say now. */
  decide(question: Question, choose: () => Decision["choice"] | "ask"): Decision {
    this.#decisions ??= new Map(this.#earlier?.decisions.map((each) => [each.chance, each]));
    const chance = this.#nameOf(question);
    const earlier = this.#decisions.get(chance);
    if (earlier) return earlier;
    const choice = choose();
    if (choice === "ask")
      this.open ??= { ...question, chance, dice: this.#dice, decisions: [...this.#decisions.values()] };
    const decision: Decision = { chance, choice: choice === "ask" ? "pass" : choice, response: null };
    this.#decisions.set(chance, decision);
    return decision;
  }

  facesOf(response: NonNullable<Decision["response"]>): EnteredFaces {
    const faces = new EnteredFaces(response.rolls);
    if (response === this.#earlier?.decisions.at(-1)?.response) this.#newestFaces = faces;
    return faces;
  }

  #nameOf({ actor, ability, cause }: Question): string {
    this.#chances ??= new Map();
    const kind = JSON.stringify([actor, ability, cause]);
    const count = (this.#chances.get(kind) ?? 0) + 1;
    this.#chances.set(kind, count);
    return `${kind} ${count}`;
  }
}
