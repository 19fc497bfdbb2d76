import { nearestFree } from "../board/free-place.ts";
import { contains, intersection, outside, type Region, regionWhere, union, without } from "../board/region.ts";
import { footprintAt, isOnBoard, type Square, squaresOf } from "../board/square.ts";
import { rule } from "../engine/command-rule.ts";
import type { Play } from "../engine/play.ts";
import { limits } from "../limits.ts";
import { returnAllowances, spreadCloud, standInClouds } from "../mechanics/clouds.ts";
import { crewOf, disembark, relocate } from "../mechanics/crew.ts";
import { exposed } from "../mechanics/occupancy.ts";
import { partyAmong, placeBeside, siteIn } from "../mechanics/placing.ts";
import { fogAfterEdit } from "../mechanics/scene-fog.ts";
import { finishFight } from "../mechanics/turn-clock.ts";
import { joinOrder } from "../mechanics/turn-order.ts";
import { type CommandOf, commandSchemas } from "../protocol/commands.ts";
import { isPlayers } from "../protocol/helper-seats.ts";
import { isSameJson } from "../protocol/plain-json.ts";
import { isRefusal, type Refusal, refuse } from "../refusal.ts";
import { blankScene, type Combatant, type Scene } from "../state/records.ts";
import { tableOf } from "../state/state.ts";
import { gmOnly, isPartys, type Visibility } from "../visibility/audience.ts";
import { exploredOf, unknownSquares } from "../visibility/covered-squares.ts";
import { putLight } from "./lights.ts";
import { buildWall, checkWallCount } from "./walls.ts";

function sceneAfter(before: Scene, command: Partial<Omit<Scene, "id">>): Scene {
  const { name = before.name, width = before.width, height = before.height, image = before.image } = command;
  const { sight = before.sight, dark = before.dark, sightRange = before.sightRange } = command;
  return { ...before, name, width, height, image, sight, dark, sightRange };
}

const add = rule(commandSchemas.addScene, {
  who: "gm",
  run(play, command) {
    const { id = play.newId(), name } = command;
    if (play.state.scenes.size >= limits.scenes)
      return refuse("too-large", `A table may have at most ${limits.scenes} scenes.`);
    if (play.state.scenes.has(id)) return refuse("conflict", `The id "${id}" is taken.`);
    play.draft.put("scenes", sceneAfter({ ...blankScene, id, name }, command));
    play.announce(`New scene: ${name}`, gmOnly);
  },
});

const edit = rule(commandSchemas.editScene, {
  who: "gm",
  run(play, command) {
    const before = play.scene;
    const { walls, lights } = command;
    const scene = sceneAfter(before, command);
    const { name, width, height, image } = scene;
    // A map may be walls alone, and then it comes with a null image.
    const isNewMap = image ? image.id !== before.image?.id : command.image === null && Boolean(walls?.length);
    const difficult = isNewMap && walls ? [] : intersection(before.difficult, outside([], scene));
    play.draft.put("scenes", { ...scene, fog: fogAfterEdit(before, scene, isNewMap), difficult });
    // What was explored would now show other walls, or another part of the picture.
    if (walls || (image && !isSameJson(image, before.image))) play.lookout.forget(scene.id);
    play.workBudget.spend("squareVisited", 2 * width * height + before.width * before.height);
    play.announce(`The GM changes the scene ${name}`, gmOnly);
    if (isNewMap && before.fog.length > 0) play.mention("Fog covers the new map", gmOnly);
    const refusal =
      (walls && replaceWalls(play, walls)) ?? replaceLights(play, lights) ?? gatherStrays(play, before.fog);
    if (refusal) return refusal;
    if (!walls && width === before.width && height === before.height) return undefined;
    for (const cloud of play.clouds()) spreadCloud(play, cloud);
  },
});

function replaceWalls(play: Play, walls: NonNullable<CommandOf<"editScene">["walls"]>): Refusal | undefined {
  for (const { id, scene } of [...play.state.walls.values()])
    if (scene === play.intent.scene) play.draft.drop("walls", id);
  const tooMany = checkWallCount(play.state.walls.size + walls.length);
  if (tooMany) return tooMany;
  for (const fields of walls) {
    const wall = buildWall(play, play.newId(), fields);
    if (isRefusal(wall)) return wall;
    play.draft.put("walls", wall);
  }
}

/** With no new lamps given, only those that a smaller board leaves outside go. */
function replaceLights(play: Play, lights: CommandOf<"editScene">["lights"]): Refusal | undefined {
  for (const { id, scene, at } of [...play.state.lights.values()]) {
    if (scene === play.intent.scene && (lights || !isOnBoard(footprintAt(at), play.scene)))
      play.draft.drop("lights", id);
  }
  for (const lamp of lights ?? []) {
    const refusal = putLight(play, play.newId(), lamp);
    if (refusal) return refusal;
  }
}

/** Whoever a smaller board leaves outside goes to the nearest free square, and hides if that is out of the fog. */
function gatherStrays(play: Play, formerFog: Scene["fog"]): Refusal | undefined {
  const isUnder = (fog: Scene["fog"], each: Combatant): boolean => squaresOf(each).every((at) => contains(fog, at));
  for (const stray of play.combatants().filter((each) => each.aboard === null && !isOnBoard(each, play.scene))) {
    const refusal = bringNear(play, stray, stray.at);
    if (refusal) return refusal;
    const isUncovered = isUnder(formerFog, stray) && !isUnder(play.scene.fog, play.current(stray));
    if (!isUncovered || stray.hidden || isPlayers(stray.controller)) continue;
    play.update(stray, { hidden: true });
    play.mention(`${stray.name} has left the fog, and is hidden`, gmOnly);
  }
}

function bringNear(play: Play, combatant: Combatant, near: Square): Refusal | undefined {
  const others = exposed(play).filter(({ id }) => id !== combatant.id);
  play.workBudget.spend("squareVisited", 4 * others.reduce((squares, { size }) => squares + size * size, 0));
  play.draft.seal("walls");
  const site = siteIn(play.state, play.intent.scene, play.workBudget);
  const wish = { at: near, size: combatant.size };
  const at = play.workBudget.isExhausted
    ? undefined
    : ((isPartys(combatant) ? placeBeside(site, others, wish) : undefined) ?? nearestFree(site, others, wish));
  if (!at) return refuse("blocked", `The board has no room for ${combatant.name}.`);
  relocate(play, play.current(combatant), at, play.intent.scene);
}

const remove = rule(commandSchemas.removeScene, {
  who: "gm",
  run(play) {
    const { id, name } = play.scene;
    if (id === tableOf(play.state).liveScene)
      return refuse("conflict", "The party is on that scene. Go to another first.");
    const character = play.combatants().find(isPartys);
    if (character) {
      const advice = "Bring it to another scene, or remove it, first.";
      return refuse("conflict", `${character.name}, a character for the players, is on that scene. ${advice}`);
    }
    for (const collection of ["combatants", "clouds", "drawings", "walls", "lights"] as const) {
      for (const record of [...play.state[collection].values()])
        if (record.scene === id) play.draft.drop(collection, record.id);
    }
    play.announce(`The scene ${name} is removed`, gmOnly);
    play.draft.drop("scenes", id);
  },
});

const goTo = rule(commandSchemas.goToScene, {
  who: "gm",
  run(play, { scene, bring, at }) {
    const table = tableOf(play.state);
    play.intent.scene = table.liveScene;
    const players = play.combatants().filter(({ controller }) => isPlayers(controller));
    const named = bring ? findAnywhere(play, bring) : players;
    if (isRefusal(named)) return named;
    const party = named.filter((each) => each.scene !== scene && !named.some(({ id }) => id === each.aboard));
    if (scene === table.liveScene) {
      if (party.length === 0) return refuse("conflict", "That scene is already live.");
      return arrive(play, party, at ?? partyAmong(play.combatants())[0]?.at ?? [0, 0], { isLate: true });
    }
    if (play.inFight) finishFight(play);

    play.intent.scene = scene;
    play.draft.put("table", { ...table, liveScene: scene });
    play.announce(`The scene is now ${play.scene.name}`, "everyone");
    return arrive(play, party, at ?? [0, 0], { isLate: false });
  },
});

function findAnywhere({ state }: Play, ids: readonly string[]): Combatant[] | Refusal {
  if (new Set(ids).size < ids.length) return refuse("invalid", "The list names a combatant twice.");
  const found = ids.flatMap((id) => state.combatants.get(id) ?? []);
  return found.length === ids.length ? found : refuse("not-found", "There is no such combatant.");
}

function arrive(play: Play, party: Combatant[], at: Square, { isLate }: { isLate: boolean }): Refusal | undefined {
  for (const combatant of party) {
    disembark(play, combatant);
    const refusal = bringNear(play, combatant, at);
    if (refusal) return refusal;
    if (isLate) play.announce(`${combatant.name} arrives`, play.whoSees(combatant));
    const arrivals = [play.current(combatant), ...crewOf(play, play.current(combatant))];
    returnAllowances(play, arrivals);
    if (play.inFight) for (const each of arrivals) joinFight(play, each);
    standInClouds(play, play.current(combatant));
  }
}

/** Its conditions have waited in free play, and count down from this turn. */
function joinFight(play: Play, combatant: Combatant): void {
  const conditions = combatant.conditions.map((each) => ({
    ...each,
    timer: each.timer && play.timer(each.timer.rounds),
  }));
  joinOrder(play, play.update(combatant, { conditions }));
}

/** A region of the scene with boxes, or else the whole board, painted into it or out of it. */
function painted(play: Play, region: Region, isIn: boolean, boxes: CommandOf<"fog">["boxes"]): Region {
  const { width, height } = play.scene;
  play.workBudget.spend("squareVisited", 2 * width * height + (boxes?.length ?? 0) * height);
  const brushed = new Uint8Array(width * height).fill(boxes ? 0 : 1);
  for (const [a, b] of boxes ?? []) {
    const [left, right] = [Math.max(0, Math.min(a[0], b[0])), Math.min(width - 1, Math.max(a[0], b[0]))];
    const [top, bottom] = [Math.max(0, Math.min(a[1], b[1])), Math.min(height - 1, Math.max(a[1], b[1]))];
    for (let y = top; y <= bottom && left <= right; y++) brushed.fill(1, y * width + left, y * width + right + 1);
  }
  const includes = (square: Square): boolean =>
    brushed[square[1] * width + square[0]] ? isIn : contains(region, square);
  return regionWhere({ left: 0, top: 0, right: width - 1, bottom: height - 1 }, includes);
}

const fog = rule(commandSchemas.fog, {
  who: "gm",
  run(play, { covered, boxes }) {
    const { scene } = play;
    play.draft.put("scenes", { ...scene, fog: painted(play, scene.fog, covered, boxes) });
    play.announce(covered ? "Fog falls" : "Fog lifts", whoSeesChange(play, scene.fog, play.scene.fog));
  },
});

/** Fog that is painted where the party has never been would tell it where to look. */
function whoSeesChange(play: Play, was: Region, is: Region): Visibility {
  if (play.scene.sight === "all") return play.whoSeesScene;
  const changed = union([without(was, is), without(is, was)]);
  return intersection(changed, exploredOf(play.state, play.scene.id)).length > 0 ? play.whoSeesScene : gmOnly;
}

const ground = rule(commandSchemas.ground, {
  who: "gm",
  run(play, { difficult, boxes }) {
    const { scene } = play;
    const squares = painted(play, scene.difficult, difficult, boxes);
    play.draft.put("scenes", { ...scene, difficult: squares });
    const changed = difficult ? without(squares, scene.difficult) : without(scene.difficult, squares);
    const isSeen = without(changed, unknownSquares(play.state)).length > 0;
    play.announce(`The GM ${difficult ? "paints" : "clears"} difficult ground`, isSeen ? play.whoSeesScene : gmOnly);
  },
});

const forget = rule(commandSchemas.forget, {
  who: "gm",
  run(play) {
    const { id, name, sight } = play.scene;
    if (sight === "all") return refuse("conflict", `${name} does not go by the party's sight, so nothing is explored.`);
    play.lookout.forget(id);
    play.announce("The party forgets what it has explored", play.whoSeesScene);
  },
});

export const sceneRules = [add, edit, remove, goTo, fog, ground, forget];
