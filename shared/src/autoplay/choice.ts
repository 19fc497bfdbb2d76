// The best deed that a combatant can do now, and where to do it from.
import { gap } from "../board/square.ts";
import { squaresLeft } from "../mechanics/actions.ts";
import { type Aim, type AimedLine, aimAt } from "../mechanics/aim.ts";
import { coverOf } from "../mechanics/cover.ts";
import { flankOn } from "../mechanics/flanking.ts";
import type { CoreCommand } from "../protocol/commands.ts";
import type { Combatant } from "../state/records.ts";
import { type Deed, squaresToAimAt } from "./deeds.ts";
import { canHeal } from "./effects.ts";
import { type Place, pathTo } from "./ground.ts";
import type { Situation } from "./situation.ts";
import { tastes } from "./worth.ts";

export interface Choice {
  deed: Deed;
  commands: CoreCommand[];
  score: number;
  /** It only readies the actor or its friends, which can wait until the enemy is near. */
  isPreparation: boolean;
}

interface Prospect {
  deed: Deed;
  aim: Aim;
  /** For an area or several targets, the most that it could be worth. */
  worth: number;
  /** Whom else it is worth naming, best first. */
  others?: Combatant[];
  isPreparation: boolean;
}

/** Whom an area would be aimed at, of the nearest. */
const mostAimedAt = 5;

function prospectsOf(situation: Situation, deed: Deed): Prospect[] {
  const { actor, foes, friends } = situation;
  const { ability } = deed;
  const isHealing = canHeal(deed);
  if (ability && !ability.do?.length) return [];
  if (deed.aim === "self") {
    const refills = actor.resources.some(
      ({ id, spent, max }) => spent >= max && ability?.do?.some((step) => "restore" in step && step.restore === id),
    );
    const worth = situation.worthOf(deed, actor) + (refills ? tastes.reloading : 0);
    return [{ deed, aim: aimAt(actor), worth, isPreparation: !isHealing && !refills }];
  }
  const helped = ability?.who === "enemies" || !(ability || deed.item || deed.aim === "burst") ? [] : friends;
  const needy = isHealing ? helped.filter((each) => situation.vigourOf(each) < 0.7) : helped;
  const subjects = [...(deed.item || ability?.who === "allies" ? [] : foes), ...needy];
  if (deed.aim === "combatant") return namingProspects(situation, deed, subjects, isHealing);
  const wanted = subjects.filter((each) => (ability || situation.isFoe(each)) && situation.worthOf(deed, each) > 0);
  const isPreparation = !isHealing && !wanted.some((each) => situation.isFoe(each));
  return squaresToAimAt(deed, wanted.slice(0, mostAimedAt), isPreparation || isHealing ? [] : helped).map((aim) => {
    const span = deed.aim === "burst" ? deed.radius : 2 * deed.radius;
    const near = (deed.aim === "burst" ? subjects : wanted)
      .filter((each) => each.id !== actor.id || isPreparation || isHealing)
      .filter((each) => apartOf(situation, aim, each) <= span);
    return { deed, aim, worth: worthOfArea(situation, deed, aim, near), isPreparation };
  });
}

function namingProspects(situation: Situation, deed: Deed, subjects: Combatant[], isHealing: boolean): Prospect[] {
  const worthOn = (subject: Combatant): number => situation.worthOf(deed, subject);
  const fit = deed.spread > 1 || deed.isFollowUp ? subjects.filter((each) => deed.isReady(each)) : subjects;
  const ranked = deed.spread > 1 ? fit.filter((each) => worthOn(each) > tastes.least) : [];
  ranked.sort((a, b) => worthOn(b) - worthOn(a));
  return fit.map((subject) => {
    const isPreparation = !isHealing && !situation.isFoe(subject);
    const others = worthOn(subject) > tastes.least ? ranked.filter((each) => each !== subject) : [];
    const worth = worthOfAll(situation, deed, [subject, ...others.slice(0, deed.spread - 1)]);
    return { deed, aim: aimAt(subject), worth, others, isPreparation };
  });
}

function worthOfAll(situation: Situation, deed: Deed, named: readonly Combatant[]): number {
  return named.reduce((sum, each) => sum + situation.worthOf(deed, each), 0);
}

/** The best of a prospect's other targets that it reaches from a place. */
function othersFrom(situation: Situation, { deed, others = [] }: Prospect, { at }: Place): Combatant[] {
  const isReached = (each: Combatant) => each.id === situation.actor.id || situation.lineFrom(at, deed, aimAt(each));
  return others.filter(isReached).slice(0, deed.spread - 1);
}

function apartOf({ diagonals }: Situation, aim: Aim, creature: Combatant): number {
  return gap(aim, creature, diagonals);
}

function worthOfArea(situation: Situation, deed: Deed, aim: Aim, caught: readonly Combatant[]): number {
  // Only a weapon's blast can weaken with distance.
  const fades = deed.aim === "burst" && !deed.ability;
  return caught.reduce(
    (sum, each) => sum + situation.worthOf(deed, each, fades ? apartOf(situation, aim, each) : 0),
    0,
  );
}

/** What standing on a place, and walking there, adds to a score. */
function comfortOf(situation: Situation, place: Place): number {
  const { actor, foes } = situation;
  const [nearest] = foes;
  let comfort = -tastes.eachSquare * place.cost;
  if (place.isRisky) comfort -= tastes.enteringCloud;
  if (situation.isInHazard(place.at)) comfort -= tastes.standingInCloud;
  if (!nearest) return comfort;
  if (place.previous && situation.gapFrom(actor.at, nearest) <= 1) comfort -= tastes.turningAway;
  if (situation.isInCover(place.at)) comfort += tastes.inCover;
  return comfort;
}

function worthFrom(
  situation: Situation,
  { deed, aim, worth: whole }: Prospect,
  user: Combatant,
  line?: AimedLine,
): number {
  const { play, actor } = situation;
  const { target } = aim;
  if (!target) {
    const caught = deed.caught(user, aim, line).filter(({ id }) => id !== actor.id);
    const isInside = deed.aim === "burst" && apartOf(situation, aim, user) <= deed.radius;
    const isSpared = deed.ability?.who === "enemies";
    const catchesUser = !isSpared && (isInside || (deed.aim === "around" && deed.ability?.who === "allies"));
    return worthOfArea(situation, deed, aim, catchesUser ? [...caught, user] : caught);
  }
  const worth = deed.spread > 1 ? situation.worthOf(deed, target) : whole;
  if (!line || !situation.isFoe(target)) return worth;
  if (flankOn(play, target, user)) return worth * tastes.flanking;
  return coverOf(play, user, target, line) ? worth * tastes.throughCover : worth;
}

/** How many of the places that would do are worth comparing. */
function placesToCompare({ play, ground }: Situation, { deed, aim }: Prospect): number {
  if (!aim.target) return deed.aim === "burst" ? 1 : 3;
  if (deed.range <= 2) return play.ruleset.flanked?.(play.settings) ? 8 : 1;
  return ground.terrain.lowWalls.isEmpty ? 1 : 60;
}

/** How many places it tries, besides those, for an area that recharges and would catch a friend. */
const mostPlacesSpoilt = 40;

/** The most squares that it would walk for a prospect, and whether the deed itself gives them. */
function walkFor(situation: Situation, { deed, aim, isPreparation }: Prospect, mayMove: boolean) {
  const { actor, allowance, squares } = situation;
  if (!mayMove || isPreparation || deed.isFollowUp || aim.target?.id === actor.id) return { squares: 0, isFree: false };
  if (deed.ability?.move && situation.canMove) return { squares: deed.ability.move, isFree: true };
  const afterDeed = squaresLeft(allowance, { ...actor.spent, actions: actor.spent.actions + deed.actions });
  return { squares: Math.min(squares, afterDeed), isFree: false };
}

/** `spareAction` is what an action that is left over is taken to be worth. */
function bestWay(situation: Situation, prospect: Prospect, mayMove: boolean, spareAction: number, toBeat: number) {
  const { actor } = situation;
  const { deed, aim, isPreparation } = prospect;
  const isOnSelf = aim.target?.id === actor.id;
  const walk = walkFor(situation, prospect, mayMove);
  if (!isOnSelf && situation.gapFrom(actor.at, aim) > deed.range + walk.squares + 1) return undefined;
  const isBlast = deed.aim === "burst" && !isPreparation && deed.ability?.who !== "enemies" && !canHeal(deed);
  const needsLine = !isOnSelf && deed.aim !== "around";
  const most = mostOf(situation, prospect);
  let best: Choice | undefined;
  let left = placesToCompare(situation, prospect);
  let spoilt = deed.ability?.recharge ? mostPlacesSpoilt : 0;
  situation.findPlace((place) => {
    const spare = situation.actions - deed.actions - (walk.isFree ? 0 : situation.actionsToReach(place));
    if (most + spare * spareAction - tastes.eachSquare * place.cost <= (best?.score ?? toBeat)) return true;
    const away = isOnSelf ? 0 : situation.gapFrom(place.at, aim);
    if (away > deed.range || (isBlast && away <= deed.radius) || !situation.isFree(place)) return false;
    const user = place.previous ? { ...actor, at: place.at } : actor;
    const line = needsLine ? situation.lineFrom(place.at, deed, aim) : undefined;
    if (needsLine && !line) return false;
    const others = othersFrom(situation, prospect, place);
    const worth = worthFrom(situation, prospect, user, line) + worthOfAll(situation, deed, others);
    if (worth === -Infinity && spoilt-- > 0) return false;
    const score = worth + spare * spareAction + comfortOf(situation, place);
    if (worth > tastes.least && score > (best?.score ?? toBeat))
      best = {
        deed,
        score,
        isPreparation,
        commands: commandsFor(actor, deed.commandFor(aim, others), place, walk.isFree),
      };
    return !situation.isInHazard(place.at) && --left === 0;
  }, walk.squares);
  return best;
}

/** What a prospect would be worth from the best place that there could be. */
function mostOf({ ground }: Situation, { deed, aim, worth }: Prospect): number {
  const mayFlank = aim.target !== undefined && deed.range <= 2;
  return worth * (mayFlank ? tastes.flanking : 1) + (ground.terrain.lowWalls.isEmpty ? 0 : tastes.inCover);
}

function commandsFor(actor: Combatant, command: CoreCommand, place: Place, isPartOfIt: boolean): CoreCommand[] {
  if (!place.previous) return [command];
  if (isPartOfIt && command.type === "use") return [{ ...command, to: place.at }];
  return [{ type: "move", actor: actor.id, path: pathTo(place) }, command];
}

/** `barred` holds the keys of deeds that are not to be tried again this turn. */
export function choose(situation: Situation, barred: ReadonlySet<string>, mayMove: boolean): Choice | undefined {
  const deeds = situation.deeds.filter((deed) => deed.actions <= situation.actions && !barred.has(deed.key));
  // What costs nothing, and would be lost by waiting, comes first.
  const fleeting = deeds.filter(({ isFollowUp, actions }) => isFollowUp && actions === 0);
  const first = fleeting.length > 0 ? chooseAmong(situation, fleeting, mayMove) : undefined;
  return first ?? chooseAmong(situation, deeds, mayMove);
}

function chooseAmong(situation: Situation, deeds: readonly Deed[], mayMove: boolean): Choice | undefined {
  const prospects = deeds
    .flatMap((deed) => prospectsOf(situation, deed))
    .filter(({ worth }) => worth > tastes.least)
    .sort((a, b) => b.worth - a.worth);
  const staple = prospects.find(({ deed }) => !deed.isLimited && !deed.isFollowUp && deed.actions > 0);
  const spareAction = staple ? staple.worth / staple.deed.actions / 2 : 0;
  let best: Choice | undefined;
  for (const prospect of prospects) {
    const { deed, aim } = prospect;
    const toBeat = best?.score ?? -Infinity;
    const hope = mostOf(situation, prospect) + (situation.actions - deed.actions) * spareAction;
    if (hope <= toBeat) continue;
    const way = bestWay(situation, prospect, mayMove, spareAction, toBeat);
    if (way && deed.isReady(aim.target)) best = way;
  }
  return best;
}
