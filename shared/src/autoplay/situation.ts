import { type Region, touches, union } from "../board/region.ts";
import { hasLineOfEffect } from "../board/sight.ts";
import { type Diagonals, type Footprint, gap, overlap, type Square } from "../board/square.ts";
import { terrainFor } from "../commands/movement.ts";
import type { Play } from "../engine/play.ts";
import type { Allowance } from "../engine/ruleset.ts";
import { limits } from "../limits.ts";
import { actionsLeft, actionsToTravel, allowanceOf, checkCanMove, squaresLeft } from "../mechanics/actions.ts";
import { type Aim, type AimedLine, findLine } from "../mechanics/aim.ts";
import { coverOf } from "../mechanics/cover.ts";
import { crewOf } from "../mechanics/crew.ts";
import { exposed } from "../mechanics/occupancy.ts";
import { sideOf } from "../mechanics/sides.ts";
import { onceFor, onceForText } from "../once-for.ts";
import { isRefusal } from "../refusal.ts";
import { pastTestsIn } from "../state/asking.ts";
import type { Cloud, Combatant } from "../state/records.ts";
import { difficultClouds, type State, terrainOf } from "../state/state.ts";
import { vigourOf } from "../visibility/combatant-view.ts";
import { type Deed, deedsOf } from "./deeds.ts";
import { effectOf } from "./effects.ts";
import { Effort } from "./effort.ts";
import { Ground, nowhere, type Place, type Walks } from "./ground.ts";
import { wasInVain } from "./lessons.ts";
import { benefitOf, tastes, worthOfGains, worthOfSettingUp } from "./worth.ts";

export const workOfPlace = 10;

const groundsOf = onceFor((_scene: object) => onceForText<Ground>(8));

const withDoorsOpen = onceFor((walls: State["walls"]): State["walls"] => {
  if (![...walls.values()].some(({ door, open }) => door && !open)) return walls;
  return new Map([...walls].map(([id, wall]) => [id, wall.door ? { ...wall, open: true } : wall]));
});

export function groundOf(play: Play, mover: Combatant, walls = play.state.walls): Ground {
  const { state, scene, settings, ruleset } = play;
  const slowing = state.clouds.size > 0 ? difficultClouds(state, scene.id).map(({ squares }) => squares) : "";
  const key = `${mover.size} ${settings.diagonals} ${ruleset.phases?.(mover)} ${slowing}`;
  const make = (): Ground => new Ground(terrainFor(play, mover, terrainOf({ ...state, walls }, scene.id)), mover.size);
  return groundsOf(scene)(walls, key, make);
}

/** Where a combatant stands in its turn, as its side knows it. */
export class Situation {
  readonly play: Play;
  readonly actor: Combatant;
  readonly allowance: Allowance;
  readonly actions: number;
  readonly canMove: boolean;
  readonly squares: number;
  readonly diagonals: Diagonals;
  /** The nearest that are worth attacking, nearest first. */
  readonly foes: Combatant[];
  readonly friends: Combatant[];
  readonly deeds: Deed[];
  readonly hazards: Region;
  readonly #others: Combatant[];
  readonly #worths = new Map<Deed, Map<string, number>>();
  readonly effort: Effort;
  #ground: Ground | undefined;
  #walks: Walks | undefined;

  constructor(play: Play, id: string, effort = new Effort()) {
    this.effort = effort;
    const actor = play.current({ id });
    this.play = play;
    this.actor = actor;
    this.allowance = allowanceOf(play, actor);
    this.actions = actionsLeft(this.allowance, actor.spent);
    const isRiding = actor.aboard !== null && play.current({ id: actor.aboard }).status === "up";
    this.canMove = !isRiding && !checkCanMove(play, actor);
    this.squares = this.canMove ? squaresLeft(this.allowance, actor.spent) : 0;
    this.diagonals = play.settings.diagonals;
    this.#others = exposed(play).filter((each) => each.id !== id && each.aboard !== id);
    const nearest = (creatures: Combatant[]): Combatant[] =>
      creatures.sort((a, b) => gap(actor, a, "equal") - gap(actor, b, "equal")).slice(0, limits.autoplayTargets);
    this.foes = nearest(this.#others.filter((each) => this.isFoe(each) && this.#isFighting(each)));
    this.friends = nearest([actor, ...this.#others.filter((each) => !this.isFoe(each))]);
    this.deeds = deedsOf(play, actor);
    const harmful = play.state.clouds.size > 0 ? play.clouds().filter((cloud) => this.#isHarmful(cloud)) : [];
    this.hazards = harmful.length > 1 ? union(harmful.map(({ squares }) => squares)) : (harmful[0]?.squares ?? nowhere);
  }

  get ground(): Ground {
    this.#ground ??= groundOf(this.play, this.actor);
    return this.#ground;
  }

  get here(): Place {
    return { at: this.actor.at, cost: 0, rank: 0, isRisky: false, previous: undefined };
  }

  /** The first place that it can walk to and that passes the test, nearest first and beginning with its own. */
  findPlace(test: (place: Place) => boolean | undefined, squares = this.squares): Place | undefined {
    const { actor, here } = this;
    if (test(here)) return here;
    if (squares === 0) return undefined;
    this.#walks ??= this.ground.walksFrom(actor, actor.spent.diagonals, this.hazards);
    let isGivenUp = false;
    const found = this.#walks.find(squares, limits.autoplayPlaces, (place) => {
      isGivenUp = !this.effort.search(workOfPlace);
      return isGivenUp || (place.previous && test(place));
    });
    return isGivenUp ? undefined : found;
  }

  /** Where it could walk if it opened every door on the way. */
  walksThroughDoors(): Walks {
    const { play, actor } = this;
    return groundOf(play, actor, withDoorsOpen(play.state.walls)).walksFrom(actor, actor.spent.diagonals, this.hazards);
  }

  isFoe(other: Combatant): boolean {
    return sideOf(other) !== sideOf(this.actor);
  }

  isFree({ at, previous }: Place): boolean {
    const footprint = { at, size: this.actor.size };
    return !previous || !this.#others.some((other) => overlap(other, footprint));
  }

  isInHazard(at: Square): boolean {
    return this.hazards.length > 0 && touches(this.hazards, { at, size: this.actor.size });
  }

  gapFrom(at: Square, other: Footprint): number {
    return gap({ at, size: this.actor.size }, other, this.diagonals);
  }

  /** A quick no, to spare asking the rules for a line. It is sure only between single squares. */
  isWalledOff(at: Square, other: Footprint): boolean {
    return this.actor.size === 1 && other.size === 1 && !hasLineOfEffect(this.ground.terrain, at, other.at);
  }

  /** From the nearest foe, unless that one is next to it. */
  isInCover(at: Square): boolean {
    const [foe] = this.foes;
    if (!foe || this.ground.terrain.lowWalls.isEmpty || this.gapFrom(at, foe) <= 1) return false;
    return coverOf(this.play, foe, { ...this.actor, at }, { from: foe.at, to: at }) !== undefined;
  }

  /** The line along which it would reach its aim from a square, if it has one. */
  lineFrom(at: Square, deed: Deed, aim: Aim): AimedLine | undefined {
    const { play, actor } = this;
    const user = at === actor.at ? actor : { ...actor, at };
    const away = gap(user, aim, this.diagonals);
    if (away > deed.range || (deed.aim === "spray" && away === 0)) return undefined;
    const caught = aim.target ? 0 : 20 * this.#others.length;
    if (!this.effort.search(caught + 100 * (actor.size * aim.size) ** 2)) return undefined;
    if (deed.line !== "none" && this.isWalledOff(at, aim)) return undefined;
    const line = findLine(play, user, aim, deed);
    return isRefusal(line) ? undefined : line;
  }

  actionsToReach({ cost }: Place): number {
    const { spent } = this.actor;
    return actionsToTravel(this.allowance, spent, { squares: spent.squares + cost, diagonals: 0 });
  }

  vigourOf({ status, pools }: Combatant): number {
    return status === "up" ? vigourOf(this.play.ruleset, pools) : 0;
  }

  /** What the deed's effect on one creature is worth to the actor's side. */
  worthOf(deed: Deed, subject: Combatant, offset = 0): number {
    if (deed.ability && !deed.ability.do?.length) return 0;
    const worths = this.#worths.get(deed) ?? new Map<string, number>();
    this.#worths.set(deed, worths);
    const key = offset === 0 ? subject.id : `${subject.id} ${offset}`;
    const worth = worths.get(key) ?? this.#weigh(deed, subject, offset);
    worths.set(key, worth);
    return worth;
  }

  #weigh(deed: Deed, subject: Combatant, offset: number): number {
    const isFoe = this.isFoe(subject);
    const effect = effectOf(this.play, this.effort, this.actor, deed, subject, offset);
    if (!effect) return isFoe ? 0 : -Infinity;
    const benefit = benefitOf(effect, subject, this.vigourOf(subject));
    if (isFoe && !this.#isFighting(subject)) return benefit < 0 ? -tastes.least : 0;
    if (!isFoe && subject.status === "up" && benefit < -tastes.scratch) return -Infinity;
    const direct = isFoe
      ? worthOfSettingUp(effect.gains, this.actor) - benefit
      : benefit * (benefit < 0 ? tastes.friendlyFire : 1);
    const worth = direct + worthOfGains(effect.usersGains, this.actor);
    return worth > 0
      ? worth * this.#keennessOn(deed) * (wasInVain(this.actor, deed.key, subject) ? tastes.doubt : 1)
      : worth;
  }

  #keennessOn({ ability, actions, isFollowUp, isLimited, isOpener }: Deed): number {
    const needsHold = ability?.if && pastTestsIn(ability.if).has("gaveTarget");
    if (isFollowUp || needsHold || (ability?.recharge && !ability.spends)) return tastes.haste;
    const opens = isOpener && this.actions > actions && !this.actor.lastHit;
    return (isLimited ? tastes.thrift : 1) * (opens ? tastes.opener : 1);
  }

  /** The downed are left alone, unless it is a vehicle whose crew fights on. */
  #isFighting(other: Combatant): boolean {
    return other.status === "up" || crewOf(this.play, other).some(({ status }) => status === "up");
  }

  #isHarmful({ profile, effect, source }: Cloud): boolean {
    if (!effect?.do?.length) return profile !== "";
    const maker = this.play.state.combatants.get(source ?? "");
    return effect.who === "anyone" || !maker || (effect.who === "enemies" && this.isFoe(maker));
  }
}
