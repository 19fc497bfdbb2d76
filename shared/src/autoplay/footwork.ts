// Moves that are made for their own sake: closing in, backing off, and getting out of a cloud.
import { isInReach } from "../board/doors.ts";
import type { Square } from "../board/square.ts";
import { centreOf, distanceToSegment } from "../board/walls.ts";
import { limits } from "../limits.ts";
import { aimAt } from "../mechanics/aim.ts";
import type { CoreCommand } from "../protocol/commands.ts";
import type { Combatant, Wall } from "../state/records.ts";
import type { Deed } from "./deeds.ts";
import { type Place, pathTo } from "./ground.ts";
import { type Situation, workOfPlace } from "./situation.ts";
import { tastes } from "./worth.ts";

function moveTo({ actor }: Situation, place: Place | undefined): CoreCommand | undefined {
  return place?.previous && { type: "move", actor: actor.id, path: pathTo(place) };
}

/** What it would rather attack this foe with, of the deeds that need no clear ground around their target. */
function armFor(situation: Situation, foe: Combatant): Deed | undefined {
  let [best, most]: [Deed | undefined, number] = [undefined, 0];
  for (const deed of situation.deeds) {
    if (deed.item || deed.aim === "self" || deed.ability?.who === "allies") continue;
    const worth = situation.worthOf(deed, foe) * (deed.aim === "combatant" ? 1 : 0.01);
    if (worth > most) [best, most] = [deed, worth];
  }
  return best;
}

function canStrikeFrom(situation: Situation, at: Square, deed: Deed, foe: Combatant, range = deed.range): boolean {
  const away = situation.gapFrom(at, foe);
  const isInOwnBlast = deed.aim === "burst" && deed.ability?.who !== "enemies" && away <= deed.radius;
  return away <= range && !isInOwnBlast && situation.lineFrom(at, deed, aimAt(foe)) !== undefined;
}

function gapToFoes(situation: Situation, at: Square): number {
  return situation.foes.reduce((least, foe) => Math.min(least, situation.gapFrom(at, foe)), Infinity);
}

/** The next move, or door, on the shortest way to where it could attack from. */
export function closeIn(
  situation: Situation,
  barred: ReadonlySet<string>,
  isCharging: boolean,
): CoreCommand | undefined {
  const [first] = situation.foes;
  const arm = first && !isCharging && !situation.isInHazard(situation.actor.at) ? armFor(situation, first) : undefined;
  if (first && arm && canStrikeFrom(situation, situation.actor.at, arm, first)) return undefined;
  const quarry = situation.foes.flatMap((foe) => {
    const deed = armFor(situation, foe);
    return deed ? { foe, deed, range: isCharging && deed.aim !== "burst" ? Math.min(1, deed.range) : deed.range } : [];
  });
  if (quarry.length === 0) return undefined;
  const isGoal = (place: Place): boolean =>
    quarry.some(({ foe, deed, range }) => canStrikeFrom(situation, place.at, deed, foe, range)) &&
    situation.isFree(place) &&
    !situation.isInHazard(place.at);
  if (isGoal(situation.here)) return undefined;

  const walks = situation.walksThroughDoors();
  let [nearest, least] = [situation.here, Infinity];
  for (let index = 0; index < limits.autoplaySearch; index++) {
    const place = walks.nth(index);
    if (!place || !situation.effort.search(workOfPlace)) break;
    const away = gapToFoes(situation, place.at);
    if (away < least && situation.isFree(place) && !situation.isInHazard(place.at)) [nearest, least] = [place, away];
    if (isGoal(place)) return stepTowards(situation, place, barred);
  }
  return stepTowards(situation, nearest, barred);
}

function stepTowards(situation: Situation, goal: Place, barred: ReadonlySet<string>): CoreCommand | undefined {
  const { actor, ground } = situation;
  const way: Place[] = [];
  for (let place = goal; place.previous; place = place.previous) way.push(place);
  way.reverse();
  const shut = way.findIndex(({ at, previous }) => previous && !ground.canStep(previous.at, at));
  const beyond = way[shut];
  const door = beyond && doorBefore(situation, beyond, barred);
  if (door && isInReach([door], actor)) return { type: "door", actor: actor.id, wall: door.id, open: true };
  const open = (beyond ? way.slice(0, shut) : way).filter(({ cost }) => cost <= situation.squares);
  return moveTo(
    situation,
    open.slice(0, limits.pathSquares).findLast((place) => situation.isFree(place) && !situation.isInHazard(place.at)),
  );
}

/** The shut door that bars the step onto a place. */
function doorBefore({ play, actor }: Situation, place: Place, barred: ReadonlySet<string>): Wall | undefined {
  const threshold = { at: place.previous?.at ?? actor.at, size: actor.size };
  const away = (door: Wall): number => distanceToSegment(door, centreOf(place.at));
  return [...play.state.walls.values()]
    .filter((wall) => wall.door && !wall.open && !barred.has(`door ${wall.id}`) && isInReach([wall], threshold))
    .sort((a, b) => away(a) - away(b))[0];
}

/** As far from its foes as `squares` of movement allow. Unless it is fleeing, it keeps one of them in range. */
export function backOff(situation: Situation, squares: number, isFleeing: boolean): CoreCommand | undefined {
  const [foe] = situation.foes;
  if (!foe) return undefined;
  const [longest] = situation.deeds
    .filter((deed) => !deed.item && deed.aim !== "self" && situation.worthOf(deed, foe) > tastes.least)
    .sort((a, b) => b.range - a.range);
  let [best, most] = [situation.here, gapToFoes(situation, situation.actor.at)];
  situation.findPlace(
    (place) => {
      const away = gapToFoes(situation, place.at);
      if (away <= most || place.isRisky || !situation.isFree(place) || situation.isInHazard(place.at)) return false;
      if (isFleeing || (longest && canStrikeFrom(situation, place.at, longest, foe))) [best, most] = [place, away];
      return false;
    },
    Math.min(squares, situation.squares),
  );
  return moveTo(situation, best);
}

/** To the nearest low wall that it can go on shooting from behind. */
export function takeCover(situation: Situation): CoreCommand | undefined {
  const { actor, foes, ground } = situation;
  const [foe] = foes;
  if (!foe || ground.terrain.lowWalls.isEmpty || situation.gapFrom(actor.at, foe) <= 1) return undefined;
  const arm = armFor(situation, foe);
  const isGood = (place: Place): boolean =>
    situation.isInCover(place.at) && !place.isRisky && situation.isFree(place) && !situation.isInHazard(place.at);
  return (
    arm &&
    moveTo(
      situation,
      situation.findPlace((place) => isGood(place) && canStrikeFrom(situation, place.at, arm, foe)),
    )
  );
}

export function leaveCloud(situation: Situation): CoreCommand | undefined {
  if (!situation.isInHazard(situation.actor.at)) return undefined;
  const clear = situation.findPlace((place) => situation.isFree(place) && !situation.isInHazard(place.at));
  return moveTo(situation, clear);
}
