import { nearestFree } from "../board/free-place.ts";
import { contains, regionWhere } from "../board/region.ts";
import { isOnBoard, type Square, squaresOf } from "../board/square.ts";
import { rule } from "../engine/command-rule.ts";
import type { Play } from "../engine/play.ts";
import { limits } from "../limits.ts";
import { returnAllowances, spreadCloud, standInClouds } from "../mechanics/clouds.ts";
import { crewOf, disembark, relocate } from "../mechanics/crew.ts";
import { exposed } from "../mechanics/occupancy.ts";
import { fogAfterEdit } from "../mechanics/scene-fog.ts";
import { finishFight } from "../mechanics/turn-clock.ts";
import { joinOrder } from "../mechanics/turn-order.ts";
import { type CommandOf, commandSchemas } from "../protocol/commands.ts";
import { isRefusal, type Refusal, refuse } from "../refusal.ts";
import { type Combatant, defaultBoard, type Scene } from "../state/records.ts";
import { tableOf } from "../state/state.ts";
import { gmOnly } from "../visibility/audience.ts";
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
    const scene = { ...before, name, width, height, image };
    // A map may be walls alone, and then it comes with a null image.
    const isNewMap = image ? image.id !== before.image?.id : command.image === null && Boolean(walls?.length);
    play.draft.put("scenes", { ...scene, fog: fogAfterEdit(before, scene, isNewMap) });
    play.workBudget.spend("squareVisited", 2 * width * height + before.width * before.height);
    play.announce(`The GM changes the scene ${name}`, gmOnly);
    if (isNewMap && before.fog.length > 0) play.mention("Fog covers the new map", gmOnly);
    const refusal = (walls && replaceWalls(play, walls)) ?? gatherStrays(play, before.fog);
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

/** Whoever a smaller board leaves outside goes to the nearest free square, and hides if that is out of the fog. */
function gatherStrays(play: Play, formerFog: Scene["fog"]): Refusal | undefined {
  const isUnder = (fog: Scene["fog"], each: Combatant): boolean => squaresOf(each).every((at) => contains(fog, at));
  for (const stray of play.combatants().filter((each) => each.aboard === null && !isOnBoard(each, play.scene))) {
    const refusal = bringNear(play, stray, stray.at);
    if (refusal) return refusal;
    const isUncovered = isUnder(formerFog, stray) && !isUnder(play.scene.fog, play.current(stray));
    if (!isUncovered || stray.hidden || stray.controller !== null) continue;
    play.update(stray, { hidden: true });
    play.mention(`${stray.name} has left the fog, and is hidden`, gmOnly);
  }
}

function bringNear(play: Play, combatant: Combatant, near: Square): Refusal | undefined {
  const others = exposed(play).filter(({ id }) => id !== combatant.id);
  play.workBudget.spend("squareVisited", 4 * others.reduce((squares, { size }) => squares + size * size, 0));
  const at = play.workBudget.isExhausted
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
    const character = play.combatants().find(({ controller, playable }) => controller !== null || playable);
    if (character) {
      const advice = "Bring it to another scene, or remove it, first.";
      return refuse("conflict", `${character.name}, a character for the players, is on that scene. ${advice}`);
    }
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
    play.intent.scene = table.liveScene;
    const players = play.combatants().filter(({ controller }) => controller !== null);
    const named = bring ? findAnywhere(play, bring) : players;
    if (isRefusal(named)) return named;
    const party = named.filter((each) => each.scene !== scene && !named.some(({ id }) => id === each.aboard));
    if (scene === table.liveScene) {
      if (party.length === 0) return refuse("conflict", "That scene is already live.");
      return arrive(play, party, at ?? players[0]?.at ?? [0, 0], { isLate: true });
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

const fog = rule(commandSchemas.fog, {
  who: "gm",
  run(play, { covered, boxes }) {
    const { scene } = play;
    const { width, height } = scene;
    play.workBudget.spend("squareVisited", 2 * width * height + (boxes?.length ?? 0) * height);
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
