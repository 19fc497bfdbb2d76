import { gap } from "../board/square.ts";
import { EnteredFaces } from "../dice/entered-faces.ts";
import type { Passage } from "../engine/passage.ts";
import type { Entered, Play } from "../engine/play.ts";
import type { Reactions, Reduction } from "../engine/reactions.ts";
import { limits } from "../limits.ts";
import type { Ability } from "../protocol/abilities.ts";
import type { Member } from "../protocol/calls.ts";
import type { Combatant } from "../state/records.ts";
import { tableOf } from "../state/state.ts";
import type { Decision } from "../state/waiting.ts";
import { viewerOf, whoControls, whoSees } from "../visibility/audience.ts";
import { guarded, say, type Words } from "../visibility/report.ts";
import { plural } from "../wording.ts";
import { performAbility } from "./abilities.ts";
import { aimAt } from "./aim.ts";
import { isStopped } from "./conditions.ts";
import { lending } from "./grants.ts";
import { sideOf } from "./sides.ts";
import { asController, controllerOf, isOfTurn, isSetOff, reactorsIn, type Trigger } from "./triggers.ts";

/** A moment, as one combatant is offered it. */
interface Offer extends Trigger {
  stakes(): Words;
  /** Whether the moment has passed, as when an earlier reaction has downed the mover. */
  isOver?(): boolean;
  reduce?(reduction: Reduction): void;
}

interface Fall {
  standing: Combatant;
  actors: readonly Member[];
}

/** The reactions to one command. Each command of a batch has its own. */
export class CommandReactions implements Reactions {
  readonly #play: Play;
  /** The command's sender, and then the controller of each reaction that is under way. */
  #actors: readonly Member[];
  #reactors: readonly Combatant[] | undefined;
  /** An ability that has fired for a creature, or let its move pass. */
  #spent: Set<string> | undefined;
  readonly #falls: Fall[] = [];
  readonly #unasked: { reactor: Combatant; ability: Ability }[] = [];

  constructor(play: Play) {
    this.#play = play;
    this.#actors = [play.intent.sender];
  }

  toStep(mover: Combatant): void {
    const play = this.#play;
    const isOver = (): boolean => play.current(mover).at !== mover.at || isStopped(play, mover, "stopsMoving");
    for (const reactor of this.#everyReactor()) {
      const stakes = (): Words => {
        const away = gap(play.current(reactor), mover, play.settings.diagonals);
        const where = away <= 1 ? "next to" : `${plural(away, "square")} from`;
        return say`${play.nameOf(mover, "Someone")} is about to move, ${where} ${reactor.name}.`;
      };
      this.#offer(play.current(reactor), { when: "enemy-moves", cause: mover, stakes, isOver });
    }
  }

  toAttack<Result>(passage: Passage, roll: () => Result): Result | undefined {
    const { play, subject, cause } = passage;
    if (subject.abilities.length === 0 || cause.secret || cause.source === null) return roll();
    const attacker = play.current({ id: cause.source });
    const isOver = (): boolean => isStopped(play, attacker, "stopsActing");
    const stakes = (): Words =>
      say`${play.nameOf(attacker, "Someone")} is about to attack ${subject.name} with ${cause.title}.`;
    const used = interrupting(passage, () =>
      this.#offer(subject, { when: "attacked", cause: attacker, stakes, isOver }),
    );
    if (isOver()) return undefined;
    return used.reduce((deed, ability) => () => lending(play, subject, ability, deed), roll)();
  }

  toHit(passage: Passage, total: number, types: readonly string[]): Reduction[] {
    const { play, subject: victim, cause } = passage;
    const reductions: Reduction[] = [];
    if (!cause.isDirect || cause.secret || cause.source === null || this.#everyReactor().length === 0)
      return reductions;
    const dealer = play.current({ id: cause.source });
    const tags = cause.isCritical ? [...types, "critical"] : types;
    let left = total;
    const reduce = ({ label, amount }: Reduction): void => {
      reductions.push({ label, amount: Math.min(amount, left) });
      left -= Math.min(amount, left);
    };
    const isDead = (): boolean => passage.subject.status === "dead";
    const isOver = (): boolean => left === 0 || isDead();
    interrupting(passage, () => {
      for (const reactor of this.#everyReactor()) {
        const when = reactor.id === victim.id ? "damaged" : "ally-damaged";
        const stakes = (): Words => {
          const whom = when === "damaged" ? victim.name : play.nameOf(victim, "an ally");
          return say`${play.nameOf(dealer, "Someone")}'s ${cause.title} would deal ${left} to ${whom}.`;
        };
        this.#offer(play.current(reactor), { when, cause: dealer, victim, tags, stakes, isOver, reduce });
      }
    });
    if (isDead()) reduce({ label: "Already dead", amount: left });
    return reductions;
  }

  toTurn(combatant: Combatant, when: "turn-starts" | "turn-ends"): void {
    const play = this.#play;
    const isOver = (): boolean => play.current(combatant).status === "dead";
    for (const reactor of this.#everyReactor()) {
      const stakes = (): Words =>
        say`${reactor.id === combatant.id ? reactor.name : play.nameOf(combatant, "Someone")}'s turn is ${when === "turn-starts" ? "starting" : "ending"}.`;
      this.#offer(play.current(reactor), { when, cause: combatant, stakes, isOver });
    }
  }

  toFall({ cause }: Passage, standing: Combatant): void {
    if (!cause.secret && standing.abilities.length > 0) this.#falls.push({ standing, actors: this.#actors });
  }

  finish(): void {
    const play = this.#play;
    // Those who fall meanwhile join the end of the list.
    for (const { standing, actors } of this.#falls) {
      const fallen = play.state.combatants.get(standing.id);
      if (fallen?.scene !== play.intent.scene) continue;
      this.#actors = actors;
      const stakes = (): Words => `${fallen.name} has gone down.`;
      this.#offer(
        fallen,
        { when: "goes-down", cause: fallen, stakes },
        { status: "up", conditions: standing.conditions },
      );
    }
    this.#falls.length = 0;
    // In the ledger too, since a crowded line leaves things out, and last, so that it shifts nothing that others see.
    for (const { reactor, ability } of this.#unasked.splice(0)) {
      const words = `${reactor.name} could have used ${ability.name}`;
      play.mention(words, whoControls(reactor));
      play.passage(reactor, "Not asked").note(guarded(whoControls(reactor), words));
    }
  }

  #everyReactor(): readonly Combatant[] {
    this.#reactors ??= reactorsIn(this.#play);
    return this.#reactors;
  }

  /** Gives the abilities that it used. `asIf` overrides what would keep it from reacting. */
  #offer({ id, abilities }: Combatant, offer: Offer, asIf?: Partial<Combatant>): Ability[] {
    const play = this.#play;
    const used: Ability[] = [];
    play.workBudget.spend("squareVisited", abilities.length);
    for (const ability of abilities) {
      if (ability.when !== offer.when) continue;
      if (play.fault || offer.isOver?.()) break;
      play.workBudget.spend("test");
      const [reactor, cause] = [play.current({ id }), play.current(offer.cause)];
      const occasion = JSON.stringify([id, ability.id, cause.id]);
      this.#spent ??= new Set();
      if (this.#spent.has(occasion) || !isSetOff(play, { ...reactor, ...asIf }, ability, { ...offer, cause })) continue;
      const decision = ability.free ? undefined : this.#decide(reactor, ability, offer);
      const isUsed = (decision?.choice ?? "use") === "use";
      if (isUsed || offer.when === "enemy-moves" || decision?.choice === "unasked") this.#spent.add(occasion);
      if (decision?.choice === "unasked") this.#unasked.push({ reactor, ability });
      if (!isUsed) continue;
      this.#react(reactor, ability, { ...offer, cause }, this.#facesFor(reactor, decision));
      used.push(ability);
    }
    return used;
  }

  #decide(reactor: Combatant, { id, answer = "ask" }: Ability, { cause, stakes }: Offer): Decision {
    const { prompting, setup, workBudget } = this.#play;
    workBudget.spend("step");
    return prompting.decide({ actor: reactor.id, ability: id, cause: cause.id, words: stakes() }, () => {
      if (answer === "never") return "pass";
      if (answer === "always" || setup.takesAskAsAlways || this.#isAutoplayed(reactor)) return "use";
      return prompting.mayAsk && this.#mayWaitFor(reactor, id) ? "ask" : "unasked";
    });
  }

  /** Whoever hands a turn to autoplay is not asked about that side's own reactions during it. */
  #isAutoplayed(reactor: Combatant): boolean {
    const { autoplayed } = this.#play;
    return autoplayed?.controller === reactor.controller && sideOf(autoplayed) === sideOf(reactor);
  }

  /** A waiting table shows itself as it was before the command, and the wait must give nobody away to those who act. */
  #mayWaitFor(reactor: Combatant, ability: string): boolean {
    const { before, state } = this.#play.draft;
    const was = before.combatants.get(reactor.id);
    if (was?.scene !== tableOf(before).liveScene || !was.abilities.some(({ id }) => id === ability)) return false;
    return this.#actors.map(viewerOf).every((sees) => sees(whoSees(before, was)) && sees(whoSees(state, reactor)));
  }

  /** One that asks nobody shares the faces that are in use, if whoever entered them plays it. */
  #facesFor(reactor: Combatant, decision: Decision | undefined): Entered {
    const { prompting, entered, intent } = this.#play;
    if (decision?.response) return { faces: prompting.facesOf(decision.response), by: decision.response.by };
    const { faces, by = intent.sender } = entered;
    return { faces: viewerOf(by)(whoControls(reactor)) ? faces : new EnteredFaces({}), by };
  }

  #react(reactor: Combatant, ability: Ability, offer: Offer, faces: Entered): void {
    const play = this.#play;
    const [actors, { entered }, { clauses }] = [this.#actors, play, play.report];
    if (actors.length > limits.reactionChain) {
      play.exceed(`Reactions may set off other reactions at most ${limits.reactionChain} deep.`);
      return;
    }
    const first = clauses.length;
    this.#actors = [...actors, controllerOf(reactor)];
    play.entered = faces;
    const user = ability.free ? reactor : play.update(reactor, { reacted: true });
    asController(play, user, () => perform(play, user, ability, offer));
    this.#actors = actors;
    play.entered = entered;
    // The entry is still the command's, and tells each creature's damage once for all that it took. But an aura is
    // no part of the turn that sets it off, so it tells what it did itself.
    const cause = { source: reactor.id, title: ability.name };
    const retold = clauses.splice(first).map(({ words, visibility, isUse, focus, lead }) => {
      const isAura = isOfTurn(offer.when) && isUse && lead && focus !== undefined && focus !== reactor.id;
      return { words, visibility, isUse, ...(isAura && { focus, cause }) };
    });
    clauses.push(...retold);
  }
}

function perform(play: Play, user: Combatant, ability: Ability, { when, cause, reduce, tags: moment }: Offer): void {
  const label = guarded(play.whoSees(user), ability.name, "Something");
  const manner = { isReaction: true, moment, reduce: (amount: number) => reduce?.({ label, amount }) };
  const isGuard =
    !ability.area && (ability.do ?? []).every((step) => !step.if && ("reduce" in step || step.on === "self"));
  // A shield is not used on the attacker, who may not even be seen.
  if (isGuard) performAbility(play, user, { ...ability, if: [], tags: [] }, [aimAt(user)], manner);
  else performAbility(play, user, ability, when === "goes-down" ? [] : [aimAt(cause)], manner);
}

/** What interrupts a passage is told before it. */
function interrupting<Result>(passage: Passage, deed: () => Result): Result {
  const { passages } = passage.play.report;
  const count = passages.length;
  const result = deed();
  if (passages.length > count) passages.push(...passages.splice(passages.lastIndexOf(passage), 1));
  return result;
}
