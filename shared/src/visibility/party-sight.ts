import { covers, intersection, type Region, union, without } from "../board/region.ts";
import { squaresOf } from "../board/square.ts";
import { isPlayers } from "../protocol/helper-seats.ts";
import type { Combatant } from "../state/records.ts";
import { liveSceneOf, oldestFirst, type State, tableOf } from "../state/state.ts";
import { isHidden, isPartys } from "./audience.ts";
import type { Sight } from "./covered-squares.ts";
import type { FieldsOfView } from "./fields-of-view.ts";
import { isFree } from "./free-characters.ts";

/** The living combatants on the live scene that players control. Free characters stand in if there is no such one. */
export function eyesOf(state: State): Combatant[] {
  const { liveScene } = tableOf(state);
  const living = [...state.combatants.values()].filter(({ scene, status }) => scene === liveScene && status !== "dead");
  const played = living.filter(({ controller }) => isPlayers(controller));
  return oldestFirst(played.length > 0 ? played : living.filter((each) => isFree(state, each)));
}

/** What the party sees of the live scene. */
export function partySight(state: State, fields: FieldsOfView, isBlind: (eye: Combatant) => boolean): Sight {
  const { id, dark, sightRange } = liveSceneOf(state);
  // Smoke that the party does not know of would give itself away by what it hid.
  const clouds = [...state.clouds.values()].filter(({ scene, smoke, secret }) => scene === id && smoke && !secret);
  const smoke = union(clouds.map(({ squares }) => squares));
  const eyes = eyesOf(state);
  const within = (lookers: Combatant[], rangeOf: (eye: Combatant) => number) =>
    lookers.flatMap((eye) => squaresOf(eye).map((square) => fields.from(square, rangeOf(eye), smoke)));

  const unaided = ({ darkvision }: Combatant): number =>
    dark ? Math.min(sightRange, Math.max(1, darkvision)) : sightRange;
  const near = within(eyes, (eye) => (isBlind(eye) ? 1 : unaided(eye)));
  const far = within(dark ? eyes.filter((eye) => !isBlind(eye)) : [], () => sightRange);
  const [clear, face] = [union(far.map((each) => each.clear)), union(far.map((each) => each.face))];
  const lit = dark ? litSquares(state, fields) : [];
  const squares = union([...near.map((each) => each.clear), intersection(clear, lit)]);
  const faces = union([...near.map((each) => each.face), intersection(face, lit)]);
  return { scene: id, squares, smoke: without(faces, squares) };
}

/** A creature that Hide or painted fog conceals lends no light, which would give it away. */
function litSquares(state: State, fields: FieldsOfView): Region {
  const { id, fog } = liveSceneOf(state);
  const isConcealed = (each: Combatant): boolean => isHidden(state, each) || (!isPartys(each) && covers(fog, each));
  const bearers = [...state.combatants.values()].filter(
    (each) => each.light > 0 && each.scene === id && !isConcealed(each),
  );
  const carried = oldestFirst(bearers).flatMap((each) =>
    squaresOf(each).map((at) => fields.from(at, each.light).clear),
  );
  return union([fields.ofLamps(state.lights, id), union(carried)]);
}
