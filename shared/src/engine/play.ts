import type { Area } from "../board/shapes.ts";
import type { Terrain } from "../board/terrain.ts";
import { type Dice, type Die, type Purpose, type Rolls, rollId } from "../dice/dice.ts";
import { EnteredFaces } from "../dice/entered-faces.ts";
import { limits } from "../limits.ts";
import type { Member } from "../protocol/calls.ts";
import { isRefusal, type Refusal, refuse } from "../refusal.ts";
import { Draft } from "../state/draft.ts";
import type { Clock, Cloud, Combatant, Game, Origin, Scene, Timer } from "../state/records.ts";
import { clockOf, oldestFirst, required, type State, tableOf, terrainOf } from "../state/state.ts";
import {
  both,
  type Visibility,
  viewerOf,
  whoControls,
  whoKnowsOf,
  whoSees,
  whoSeesScene,
  whoSeesSquare,
} from "../visibility/audience.ts";
import { guarded, Report, type Words } from "../visibility/report.ts";
import { WorkBudget } from "../work-budget.ts";
import type { CommandRegistry } from "./command-rule.ts";
import { conditionsOn } from "./known-conditions.ts";
import { Lookout } from "./lookout.ts";
import { type Cause, Passage } from "./passage.ts";
import { type Progress, Prompting } from "./prompting.ts";
import { noReactions, type Reactions } from "./reactions.ts";
import type { Ruleset } from "./ruleset.ts";

/** What a command is resolved with, besides the state. */
export interface Setup<G extends Game = Game> {
  ruleset: Ruleset<G>;
  registry: CommandRegistry;
  dice: Dice;
  /** Each seat's name, by its id. */
  seats: ReadonlyMap<string, string>;
  /** Nobody is there to answer, so a reaction that would ask is used. */
  takesAskAsAlways?: boolean;
}

/** The command now being carried out. A batch carries out several in one play. */
export interface Intent {
  type: string;
  sender: Member;
  forced: boolean;
  scene: string;
}

/** Faces from real dice. They are the sender's, unless `by` names another. */
export interface Entered {
  faces: EnteredFaces;
  by?: Member;
}

const overwork = refuse(
  "too-large",
  "That is past the limit on the work of one command. Split it up, or use smaller areas.",
);

/** The working-out of one command: a draft of the state, the dice, and the report of what happened. */
export class Play<G extends Game = Game> {
  readonly setup: Setup<G>;
  readonly draft: Draft<G>;
  readonly report = new Report();
  readonly workBudget = new WorkBudget();
  readonly prompting: Prompting;
  intent: Intent;
  entered: Entered;
  reactions: Reactions = noReactions;
  /** The combatant whose turn is being played for it. */
  autoplayed: Combatant | undefined;
  private excess: Refusal | undefined;
  private hits = 0;
  #lookout: Lookout | undefined;

  constructor(setup: Setup<G>, state: State<G>, sender: Member, rolls: Rolls = {}, earlier?: Progress) {
    this.setup = setup;
    this.draft = new Draft(state);
    this.prompting = new Prompting(setup.dice, earlier);
    this.entered = { faces: new EnteredFaces(rolls) };
    this.intent = { type: "event", sender, forced: false, scene: tableOf(state).liveScene };
  }

  get ruleset(): Ruleset<G> {
    return this.setup.ruleset;
  }

  get state(): State<G> {
    return this.draft.state;
  }

  get settings(): G["settings"] {
    return tableOf(this.state).settings;
  }

  get scene(): Scene {
    return required(this.state.scenes, this.intent.scene);
  }

  get terrain(): Terrain {
    this.draft.seal("walls");
    return terrainOf(this.state, this.intent.scene, this.workBudget);
  }

  get lookout(): Lookout {
    // A secret condition would give itself away by what it hid.
    const isBlind = (eye: Combatant): boolean =>
      conditionsOn(this, eye).some(({ rule, instance }) => rule.blinds && !instance.secret);
    this.#lookout ??= new Lookout(this.draft, isBlind);
    return this.#lookout;
  }

  get clock(): Clock {
    return clockOf(this.state);
  }

  /** A fight runs on the live scene; every other scene is in free play. */
  get inFight(): boolean {
    return this.clock.round > 0 && this.intent.scene === tableOf(this.state).liveScene;
  }

  /** A refusal found part of the way through, which voids the whole command. */
  get fault(): Refusal | undefined {
    // A reaction can shift a command's faces onto other dice, when it is too late to enter them again.
    const badRoll = this.prompting.isResumed ? undefined : this.entered.faces.fault;
    return this.excess ?? (this.workBudget.isExhausted ? overwork : badRoll);
  }

  /** The scene's combatants, in the order in which they were added. */
  combatants(): Combatant<G>[] {
    return oldestFirst(this.state.combatants.values()).filter(({ scene }) => scene === this.intent.scene);
  }

  clouds(): Cloud[] {
    return oldestFirst(this.state.clouds.values()).filter(({ scene }) => scene === this.intent.scene);
  }

  /** The combatant as it now is. */
  current({ id }: { id: string }): Combatant<G> {
    return required(this.state.combatants, id);
  }

  update(combatant: { id: string }, fields: Partial<Combatant<G>>): Combatant<G> {
    const updated = { ...this.current(combatant), ...fields };
    this.draft.put("combatants", updated);
    return updated;
  }

  senderSees(visibility: Visibility): boolean {
    return viewerOf(this.intent.sender)(visibility);
  }

  /** A combatant that the sender names. One hidden from the sender is refused just as one that does not exist. */
  find(id: string): Combatant<G> | Refusal {
    const combatant = this.state.combatants.get(id);
    const isHere = combatant?.scene === this.intent.scene;
    const isKnown = isHere && (this.prompting.isResumed || this.senderSees(whoSees(this.state, combatant)));
    return combatant && isKnown ? combatant : refuse("not-found", "There is no such combatant here.");
  }

  findAll(ids: readonly string[]): Combatant<G>[] | Refusal {
    if (new Set(ids).size < ids.length) return refuse("invalid", "The list names a combatant twice.");
    const found = ids.map((id) => this.find(id));
    return found.find(isRefusal) ?? found.flatMap((each) => (isRefusal(each) ? [] : [each]));
  }

  /** A combatant that the sender means to act with. */
  findActor(id: string): Combatant<G> | Refusal {
    const actor = this.find(id);
    if (isRefusal(actor) || this.senderControls(actor)) return actor;
    return refuse("forbidden", `You do not control ${actor.name}.`);
  }

  /** A command that has waited goes on, though its combatants may have changed hands since. */
  senderControls(combatant: Combatant<G>): boolean {
    return this.prompting.isResumed || this.senderSees(whoControls(combatant));
  }

  /** Uses these faces from here on. */
  enter(rolls: Rolls): void {
    this.entered = { faces: new EnteredFaces(rolls) };
  }

  /** Entered faces are spent only on what their sender may see. */
  rollDie(purpose: Purpose, sides: number, visibility: Visibility): Die {
    this.workBudget.spend("die");
    const { faces, by = this.intent.sender } = this.entered;
    const entered = viewerOf(by)(visibility) ? faces.take(purpose, sides) : undefined;
    return entered ?? { sides, face: this.prompting.roll(sides) };
  }

  newId(): string {
    return rollId(this.prompting);
  }

  timer(rounds: number): Timer {
    return { rounds, slot: this.inFight ? this.clock.current : null };
  }

  exceed(limit: string): void {
    this.excess ??= refuse("too-large", limit);
  }

  /** Counts a hit, and says whether the command is still within its limit. */
  countHit(): boolean {
    if (this.workBudget.isExhausted) return false;
    if (++this.hits <= limits.hitsPerCommand) return true;
    this.exceed(`One command may resolve at most ${limits.hitsPerCommand.toLocaleString("en")} hits.`);
    return false;
  }

  /** Opens a passage of the ledger about a combatant. A bare title means a cause that is nobody's and no secret. */
  passage(subject: { id: string }, cause: Cause | string): Passage<G> {
    const whole = typeof cause === "string" ? { title: cause, source: null, secret: false } : cause;
    const passage = new Passage(this, this.current(subject), whole);
    this.report.passages.push(passage);
    return passage;
  }

  whoSees(combatant: { id: string }): Visibility {
    return whoSees(this.state, this.current(combatant));
  }

  get whoSeesScene(): Visibility {
    return whoSeesScene(this.state, this.intent.scene);
  }

  /** The combatant's name, for those who know that it is there. */
  nameOf(combatant: Combatant<G>, otherwise = "someone"): Words {
    return guarded(this.whoSees(combatant), combatant.name, otherwise);
  }

  /** Says in the entry's one line what the command did. */
  announce(
    words: Words,
    visibility: Visibility,
    { focus, actor, isUse }: { focus?: string; actor?: Combatant<G>; isUse?: boolean } = {},
  ): void {
    const { type, forced } = this.intent;
    const lead = { type, forced, whoKnowsSender: actor ? this.whoSees(actor) : visibility };
    this.report.clauses.push({ words, visibility, focus, lead, isUse });
  }

  /** Adds to the entry's one line something that followed from the command, without giving the command away. */
  mention(words: Words, visibility: Visibility, actor?: Combatant<G>): void {
    this.report.clauses.push({ words, visibility, actor: actor?.id });
  }

  /** Lets clients play a blast on the board. */
  showBlast({ kind, at, towards, radius, degrees }: Area, origin: Origin): void {
    let visibility = both(whoKnowsOf(this.state, origin), whoSeesSquare(this.state, this.intent.scene, at));
    // A cone or a line starts at its attacker, and would show where a hidden one stands.
    if (kind !== "burst" && origin.source !== null) visibility = both(visibility, this.whoSees({ id: origin.source }));
    // The GM may aim at a creature that the party cannot see.
    if (towards && this.intent.sender.role === "gm")
      visibility = both(visibility, whoSeesSquare(this.state, this.intent.scene, towards));
    this.report.cues.push((sees) =>
      sees(visibility) ? { kind: "blast", shape: kind, at, towards, radius, degrees } : undefined,
    );
  }
}
