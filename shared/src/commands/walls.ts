import { isInReach } from "../board/doors.ts";
import { partsOutsideFog } from "../board/fog.ts";
import type { WallSegment } from "../board/terrain.ts";
import { centreOf, distanceToSegment, type Segment } from "../board/walls.ts";
import { rule } from "../engine/command-rule.ts";
import type { Play } from "../engine/play.ts";
import { limits } from "../limits.ts";
import { checkCanAct, unlessForced } from "../mechanics/actions.ts";
import { spreadCloud } from "../mechanics/clouds.ts";
import { fogOfSender } from "../mechanics/known-terrain.ts";
import { commandSchemas } from "../protocol/commands.ts";
import { isRefusal, type Refusal, refuse } from "../refusal.ts";
import type { Combatant, Wall } from "../state/records.ts";
import { liveSceneOf } from "../state/state.ts";
import { gmOnly, type Visibility, whoSeesScene } from "../visibility/audience.ts";
import { say } from "../visibility/report.ts";
import { plural } from "../wording.ts";

export function buildWall(play: Play, id: string, fields: Segment & Partial<WallSegment>): Wall | Refusal {
  const { from, to, door = false, window = false, open = false } = fields;
  if (from[0] === to[0] && from[1] === to[1]) return refuse("invalid", "A wall needs two different ends.");
  if (open && !door) return refuse("invalid", "Only a door can be open.");
  return { id, scene: play.intent.scene, from, to, door, window, open };
}

export function checkWallCount(count: number): Refusal | undefined {
  if (count <= limits.walls) return undefined;
  return refuse("too-large", `A table may have at most ${limits.walls.toLocaleString("en")} wall segments.`);
}

/** Clouds follow the walls as they now stand. */
function respread(play: Play, changed: readonly Segment[]): void {
  for (const cloud of play.clouds()) {
    const { at, radius } = cloud.area;
    if (changed.some((wall) => distanceToSegment(wall, centreOf(at)) <= radius * Math.SQRT2 + 1))
      spreadCloud(play, cloud);
  }
}

function whoSeesWall(play: Play, wall: Wall): Visibility {
  const live = liveSceneOf(play.state);
  return partsOutsideFog(wall, live.fog, live).length > 0 ? whoSeesScene(play.state, wall.scene) : gmOnly;
}

function findWall(play: Play, id: string): Wall | Refusal {
  const wall = play.state.walls.get(id);
  if (!wall || !play.senderSees(whoSeesWall(play, wall))) return refuse("not-found", "There is no such wall or door.");
  play.intent.scene = wall.scene;
  return wall;
}

function kindOf({ door, window }: Wall): string {
  if (door) return "door";
  return window ? "window" : "wall";
}

const add = rule(commandSchemas.wall, {
  who: "gm",
  run(play, command) {
    const wall = checkWallCount(play.state.walls.size + 1) ?? buildWall(play, command.id ?? play.newId(), command);
    if (isRefusal(wall)) return wall;
    if (play.state.walls.has(wall.id)) return refuse("conflict", `The id "${wall.id}" is taken.`);
    play.draft.put("walls", wall);
    play.announce(`The GM draws a ${kindOf(wall)}`, whoSeesWall(play, wall));
    respread(play, [wall]);
  },
});

const edit = rule(commandSchemas.editWall, {
  who: "gm",
  run(play, command) {
    const before = findWall(play, command.wall);
    if (isRefusal(before)) return before;
    const { from = before.from, to = before.to, door = before.door, window = before.window } = command;
    const wall = buildWall(play, before.id, { from, to, door, window, open: command.open ?? (door && before.open) });
    if (isRefusal(wall)) return wall;
    play.draft.put("walls", wall);
    play.announce(`The GM changes a ${kindOf(wall)}`, whoSeesWall(play, wall));
    respread(play, [before, wall]);
  },
});

const remove = rule(commandSchemas.removeWalls, {
  who: "gm",
  run(play, command) {
    const walls: Wall[] = [];
    for (const id of new Set(command.walls)) {
      const wall = findWall(play, id);
      if (isRefusal(wall)) return wall;
      if (wall.scene !== (walls[0] ?? wall).scene) return refuse("invalid", "Those walls are on different scenes.");
      walls.push(wall);
      play.draft.drop("walls", id);
    }
    const visibilities = walls.map((wall) => whoSeesWall(play, wall));
    const visibility = visibilities.includes("everyone") ? "everyone" : gmOnly;
    play.announce((sees) => `The GM erases ${plural(visibilities.filter(sees).length, "wall")}`, visibility);
    respread(play, walls);
  },
});

function checkReach(play: Play, actor: Combatant, door: Wall): Refusal | undefined {
  const tooFar = refuse("out-of-range", `${actor.name} is not beside that door.`);
  if (actor.scene !== door.scene) return tooFar;
  return isInReach(partsOutsideFog(door, fogOfSender(play), play.scene), actor)
    ? undefined
    : unlessForced(play, tooFar);
}

const door = rule(commandSchemas.door, {
  who: "players",
  run(play, { wall: id, open, actor: actorId }) {
    if (actorId === undefined && play.intent.sender.role !== "gm") return refuse("invalid", '"actor" is missing.');
    const actor = actorId === undefined ? undefined : play.findActor(actorId);
    if (isRefusal(actor)) return actor;
    const wall = findWall(play, id);
    if (isRefusal(wall)) return wall;
    if (!wall.door) return refuse("invalid", "That is not a door.");
    if (actor) {
      const unable = checkCanAct(play, actor) ?? checkReach(play, actor, wall);
      if (unable) return unable;
    }
    if (wall.open === open) return refuse("conflict", `That door is already ${open ? "open" : "closed"}.`);
    play.draft.put("walls", { ...wall, open });
    const verb = open ? "opens" : "closes";
    const words = actor ? say`${play.nameOf(actor, "Someone")} ${verb} a door` : `A door ${verb}`;
    play.announce(words, whoSeesWall(play, wall), { actor });
    respread(play, [wall]);
  },
});

export const wallRules = [add, edit, remove, door];
