import { nearestFree } from "../../board/free-place.ts";
import { contains, regionWhere } from "../../board/region.ts";
import { isOnBoard, type Square } from "../../board/square.ts";
import { limits } from "../../limits.ts";
import { type CommandOf, commandSchemas } from "../../protocol/commands.ts";
import { isRefusal, type Refusal, refuse } from "../../refusal.ts";
import { gmOnly } from "../audience.ts";
import { returnAllowances, spreadCloud, standInClouds } from "../clouds.ts";
import { rule } from "../command-rule.ts";
import { disembark, relocate } from "../crew.ts";
import { exposed } from "../occupancy.ts";
import type { Play } from "../play.ts";
import { type Combatant, defaultBoard, type Scene } from "../records.ts";
import { tableOf } from "../state.ts";
import { finishEncounter } from "../turn-clock.ts";
import { buildWall, checkWallCount } from "./walls.ts";

const add = rule(commandSchemas.addScene, {
  who: "gm",
  run(play, { id = play.newId(), name, width = defaultBoard.width, height = defaultBoard.height }) {
    if (play.state.scenes.size >= limits.scenes)
      return refuse("too-large", `A table may have at most ${limits.scenes} scenes.`);
    if (play.state.scenes.has(id)) return refuse("conflict", `The id "${id}" is taken.`);
    play.draft.put("scenes", { id, name, width, height, fog: [], image: null });
    play.announce(`New scene: ${name}`, gmOnly);
  },
});

const edit = rule(commandSchemas.editScene, {
  who: "gm",
  run(play, command) {
    const before = play.scene;
    const { name = before.name, width = before.width, height = before.height, image = before.image, walls } = command;
    const scene: Scene = { id: before.id, name, width, height, image, fog: resizedFog(before, width, height) };
    play.draft.put("scenes", scene);
    play.effort.spend("squareVisited", 2 * width * height);
    play.announce(`The GM changes the scene ${name}`, gmOnly);
    const refusal = (walls && replaceWalls(play, walls)) ?? gatherStrays(play);
    if (refusal) return refusal;
    if (!walls && width === before.width && height === before.height) return undefined;
    for (const cloud of play.clouds()) spreadCloud(play, cloud);
  },
});

/** On a scene that has fog, new squares start under it. */
function resizedFog({ fog, ...board }: Scene, width: number, height: number): Scene["fog"] {
  if (fog.length === 0) return fog;
  const isCovered = (at: Square): boolean => contains(fog, at) || !isOnBoard({ at, size: 1 }, board);
  return regionWhere({ left: 0, top: 0, right: width - 1, bottom: height - 1 }, isCovered);
}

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

/** Whoever a smaller board leaves outside goes to the nearest free square. */
function gatherStrays(play: Play): Refusal | undefined {
  const strays = play.combatants().filter((each) => each.aboard === null && !isOnBoard(each, play.scene));
  return strays.map((stray) => bringNear(play, stray, stray.at)).find(isRefusal);
}

function bringNear(play: Play, combatant: Combatant, near: Square): Refusal | undefined {
  const others = exposed(play).filter(({ id }) => id !== combatant.id);
  play.effort.spend("squareVisited", 4 * others.reduce((squares, { size }) => squares + size * size, 0));
  const at = play.effort.isExhausted
    ? undefined
    : nearestFree(play.terrain, others, { at: near, size: combatant.size });
  if (!at) return refuse("blocked", `The board has no room for ${combatant.name}.`);
  relocate(play, play.current(combatant), at, play.intent.scene);
}

const remove = rule(commandSchemas.removeScene, {
  who: "gm",
  run(play) {
    const { id, name } = play.scene;
    if (id === tableOf(play.state).liveScene)
      return refuse("conflict", "The party is on that scene. Go to another first.");
    for (const collection of ["combatants", "clouds", "walls"] as const) {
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
    if (scene === table.liveScene) return refuse("conflict", "That scene is already live.");
    play.intent.scene = table.liveScene;
    const party = bring ? play.findAll(bring) : play.combatants().filter(({ controller }) => controller !== null);
    if (isRefusal(party)) return party;
    if (play.inEncounter) finishEncounter(play);

    play.intent.scene = scene;
    play.draft.put("table", { ...table, liveScene: scene });
    play.announce(`The scene is now ${play.scene.name}`, "everyone");
    for (const combatant of party) {
      if (party.some(({ id }) => id === combatant.aboard)) continue;
      disembark(play, combatant);
      const refusal = bringNear(play, combatant, at ?? [0, 0]);
      if (refusal) return refusal;
      returnAllowances(play, [combatant]);
      standInClouds(play, play.current(combatant));
    }
  },
});

const fog = rule(commandSchemas.fog, {
  who: "gm",
  run(play, { covered, boxes }) {
    const { scene } = play;
    const { width, height } = scene;
    play.effort.spend("squareVisited", 2 * width * height + (boxes?.length ?? 0) * height);
    const painted = new Uint8Array(width * height).fill(boxes ? 0 : 1);
    for (const [a, b] of boxes ?? []) {
      const [left, right] = [Math.max(0, Math.min(a[0], b[0])), Math.min(width - 1, Math.max(a[0], b[0]))];
      const [top, bottom] = [Math.max(0, Math.min(a[1], b[1])), Math.min(height - 1, Math.max(a[1], b[1]))];
      for (let y = top; y <= bottom && left <= right; y++) painted.fill(1, y * width + left, y * width + right + 1);
    }
    const isCovered = (square: Square): boolean =>
      painted[square[1] * width + square[0]] ? covered : contains(scene.fog, square);
    const region = regionWhere({ left: 0, top: 0, right: width - 1, bottom: height - 1 }, isCovered);
    play.draft.put("scenes", { ...scene, fog: region });
    play.announce(covered ? "Fog falls" : "Fog lifts", play.whoSeesScene);
  },
});

export const sceneRules = [add, edit, remove, goTo, fog];
