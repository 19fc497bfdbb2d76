import { isInReach } from "../board/doors.ts";
import { centreOf, distanceToSegment, type Segment } from "../board/walls.ts";
import { rule } from "../engine/command-rule.ts";
import type { Play } from "../engine/play.ts";
import { limits } from "../limits.ts";
import { checkCanAct, unlessForced } from "../mechanics/actions.ts";
import { spreadCloud } from "../mechanics/clouds.ts";
import { commandSchemas } from "../protocol/commands.ts";
import { isSameJson } from "../protocol/plain-json.ts";
import type { WallView } from "../protocol/view.ts";
import { isRefusal, type Refusal, refuse } from "../refusal.ts";
import type { Combatant, Wall } from "../state/records.ts";
import { gmOnly, isPartys, type Visibility } from "../visibility/audience.ts";
import { isInSight, knownWall } from "../visibility/known-walls.ts";
import { guarded, say } from "../visibility/report.ts";
import { plural } from "../wording.ts";

type WallFields = Segment & Partial<Pick<Wall, "door" | "window" | "open" | "locked" | "secret" | "low">>;

export function buildWall(play: Play, id: string, fields: WallFields): Wall | Refusal {
  const { from, to, door = false, window = false, open = false, locked = false, secret = false, low = false } = fields;
  if (from[0] === to[0] && from[1] === to[1]) return refuse("invalid", "A wall needs two different ends.");
  const ofDoors = Object.entries({ open, locked, secret }).find(([, isSet]) => isSet);
  if (ofDoors && !door) return refuse("invalid", `Only a door can be ${ofDoors[0]}.`);
  if (low && (door || window)) return refuse("invalid", "A low wall cannot be a door or a window.");
  return { id, scene: play.intent.scene, from, to, door, window, open, locked, secret, low, lastSeenOpen: open };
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
  return knownWall(play.state, wall) ? "everyone" : gmOnly;
}

function findWall(play: Play, id: string): Wall | Refusal {
  const wall = play.state.walls.get(id);
  if (!wall || !play.senderSees(whoSeesWall(play, wall))) return refuse("not-found", "There is no such wall or door.");
  play.intent.scene = wall.scene;
  return wall;
}

function kindOf({ door, window, low }: Pick<WallView, "door" | "window" | "low">): string {
  if (door) return "door";
  if (low) return "low wall";
  return window ? "window" : "wall";
}

/** Players are told of a wall as they know it, and not at all if it looks to them as it did. */
function announceDrawing(play: Play, verb: string, wall: Wall, seemed: WallView | null): void {
  const seems = knownWall(play.state, wall);
  const words = guarded(gmOnly, `${wall.secret ? "secret " : ""}${kindOf(wall)}`, kindOf(seems ?? wall));
  play.announce(say`The GM ${verb} a ${words}`, seems && !isSameJson(seems, seemed) ? "everyone" : gmOnly);
}

/** A secret door that the party sees open, or sees being shut, has been found for good. */
function foundIfSeen(play: Play, before: Wall, after: Wall): Wall {
  const isFound = before.open !== after.open && isInSight(play.state, after) && knownWall(play.state, after) !== null;
  return isFound ? { ...after, secret: false } : after;
}

const add = rule(commandSchemas.wall, {
  who: "gm",
  run(play, command) {
    const wall = checkWallCount(play.state.walls.size + 1) ?? buildWall(play, command.id ?? play.newId(), command);
    if (isRefusal(wall)) return wall;
    if (play.state.walls.has(wall.id)) return refuse("conflict", `The id "${wall.id}" is taken.`);
    play.draft.put("walls", wall);
    announceDrawing(play, "draws", wall, null);
    respread(play, [wall]);
  },
});

const edit = rule(commandSchemas.editWall, {
  who: "gm",
  run(play, command) {
    const before = findWall(play, command.wall);
    if (isRefusal(before)) return before;
    const { from = before.from, to = before.to, door = before.door, window = before.window } = command;
    const { open = door && before.open, locked = door && before.locked, secret = door && before.secret } = command;
    const { low = before.low && !door && !window } = command;
    const built = buildWall(play, before.id, { from, to, door, window, open, locked, secret, low });
    if (isRefusal(built)) return built;
    const edited = { ...built, lastSeenOpen: door && before.lastSeenOpen };
    const wall = command.secret ? edited : foundIfSeen(play, before, edited);
    play.draft.put("walls", wall);
    announceDrawing(play, "changes", wall, knownWall(play.state, before));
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

function checkReach(play: Play, actor: Combatant, door: Pick<WallView, "scene" | "parts">): Refusal | undefined {
  const tooFar = refuse("out-of-range", `${actor.name} is not beside that door.`);
  if (actor.scene !== door.scene) return tooFar;
  return isInReach(door.parts, actor) ? undefined : unlessForced(play, tooFar);
}

const door = rule(commandSchemas.door, {
  who: "players",
  run(play, { wall: id, open, actor: actorId }) {
    const isGms = play.senderSees(gmOnly);
    if (actorId === undefined && !isGms) return refuse("invalid", '"actor" is missing.');
    const actor = actorId === undefined ? undefined : play.findActor(actorId);
    if (isRefusal(actor)) return actor;
    const wall = findWall(play, id);
    if (isRefusal(wall)) return wall;
    const known = isGms ? { ...wall, parts: [wall] } : knownWall(play.state, wall);
    if (!known?.door) return refuse("invalid", "That is not a door.");
    const unable = actor && (checkCanAct(play, actor) ?? checkReach(play, actor, known));
    if (unable) return unable;
    if (known.open === open) return refuse("conflict", `That door is already ${open ? "open" : "closed"}.`);
    // A request may be about a door across the map, so only the GM reads that it is locked.
    const isLocked = !isGms && wall.locked && open && !wall.open;
    const locked = isLocked && unlessForced(play, refuse("blocked", "That door is locked."), gmOnly);
    if (locked) return locked;

    const swung = foundIfSeen(play, wall, { ...wall, open, lastSeenOpen: isGms ? wall.lastSeenOpen : open });
    const whoSeesIt = isGms && !isInSight(play.state, swung) ? gmOnly : whoSeesWall(play, swung);
    play.draft.put("walls", swung);
    play.lookout.explore({ byParty: actor !== undefined && isPartys(actor) });
    const verb = open ? "opens" : "closes";
    const words = actor ? say`${play.nameOf(actor, "Someone")} ${verb} a door` : `A door ${verb}`;
    play.announce(words, whoSeesIt, { actor });
    respread(play, [wall]);
  },
});

export const wallRules = [add, edit, remove, door];
