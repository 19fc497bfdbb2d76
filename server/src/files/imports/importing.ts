import { tooManyCombatants } from "@affray/shared/commands/combatants";
import { checkWallCount } from "@affray/shared/commands/walls";
import { fieldOf } from "@affray/shared/engine/dispatch";
import { senderId } from "@affray/shared/engine/entry";
import type { Rules } from "@affray/shared/forms/creature";
import { isValues, listOf, type Values } from "@affray/shared/forms/fields";
import {
  checkCreature,
  checkLibrary,
  type KeptCreature,
  notesOnSkipped,
  settingsLeftOut,
} from "@affray/shared/forms/library";
import { freeNames, unnumbered } from "@affray/shared/forms/names";
import { sayGains, unmetNeeds } from "@affray/shared/forms/needs";
import { byCreature, settingsCommands, spawnCommands } from "@affray/shared/forms/spawn";
import { limits } from "@affray/shared/limits";
import { siteIn } from "@affray/shared/mechanics/placing";
import type { ImportAnswer } from "@affray/shared/protocol/uploads";
import { isRefusal, type Refusal, refuse } from "@affray/shared/refusal";
import type { Scene } from "@affray/shared/state/records";
import { tableOf } from "@affray/shared/state/state";
import { plural } from "@affray/shared/wording";
import { WorkBudget } from "@affray/shared/work-budget";
import { libraryOf } from "../../rooms/library.ts";
import type { Auth, LiveRoom } from "../../rooms/live-room.ts";
import type { StoredImage } from "../../store/store.ts";
import type { MapFile } from "./map-file.ts";
import type { RosterFile } from "./roster-file.ts";
import { type Roster, readRows } from "./roster-rows.ts";

/** The GM's import into one scene of a room. */
export interface Import extends Auth {
  room: LiveRoom;
  scene?: string | undefined;
  key?: string | undefined;
}

function sceneOf({ room, scene }: Import): Scene | Refusal {
  const { state } = room.checkpoint;
  return state.scenes.get(scene ?? tableOf(state).liveScene) ?? refuse("not-found", "There is no such scene.");
}

/** What an import does depends on the board, which the first one changed; so a repeat is worked out from the first. */
async function firstCommand({ room, member, key }: Import): Promise<unknown> {
  return key === undefined ? undefined : (await room.journal.findByKey(senderId(member), key))?.command;
}

async function commit(
  request: Import,
  images: Iterable<StoredImage>,
  command: object,
  notes: string[],
): Promise<ImportAnswer | Refusal> {
  const { room, digest, scene, key } = request;
  for (const { id, bytes } of images) {
    const refusal = await room.saveImage(digest, { id, bytes });
    if (refusal) return refusal;
  }
  const answer = await room.command(request, { ...command, ...(scene && { scene }), ...(key && { key }) });
  return isRefusal(answer) ? answer : { ...answer, notes };
}

export async function importMap(
  request: Import & { sight?: Scene["sight"] | undefined },
  { image, layout, notes }: MapFile,
): Promise<ImportAnswer | Refusal> {
  const first = await firstCommand(request);
  const scene = sceneOf(request);
  if (isRefusal(scene)) return scene;
  const images = image ? [image] : [];
  const fogged = scene.fog.length > 0 ? ["The scene has fog, so a new map starts wholly covered."] : [];
  const { walls } = request.room.checkpoint.state;
  const onScene = [...walls.values()].filter((wall) => wall.scene === scene.id).length;

  if (layout) {
    const tooMany = checkWallCount(walls.size - onScene + layout.walls.length);
    if (tooMany) return tooMany;
    const placed = image ? { id: image.id, x: 0, y: 0, ...layout.extent } : null;
    const replaced = onScene > 0 && !first ? [`Replaced the scene's ${plural(onScene, "wall segment")}.`] : [];
    const command = { type: "editScene", ...layout.board, image: placed, walls: layout.walls, lights: layout.lights };
    const sight = layout.walls.length > 0 ? request.sight : undefined;
    const seen = sight === "party" ? ["The players will see only what their characters see."] : [];
    return commit(request, images, { ...command, ...(sight && { sight }) }, [
      ...notes,
      ...replaced,
      ...seen,
      ...fogged,
    ]);
  }

  const [fitted] = images.map(({ id, width, height }) => {
    const scale = Math.min(scene.width / width, scene.height / height);
    return { id, x: 0, y: 0, width: width * scale, height: height * scale };
  });
  const before = fieldOf(first, "image");
  const assumed = [
    `An image has no grid of its own, so it was fitted to the ${scene.width} x ${scene.height} board. Line up the grid next.`,
    ...(onScene > 0 ? [`Kept the scene's ${plural(onScene, "wall segment")}.`] : []),
  ];
  const command = { type: "editScene", image: fieldOf(before, "id") === fitted?.id ? before : fitted };
  return commit(request, images, command, [...assumed, ...notes, ...fogged]);
}

export async function importRoster(request: Import, file: RosterFile): Promise<ImportAnswer | Refusal> {
  const first = await firstCommand(request);
  const { abilities } = await libraryOf(request.room);
  const { ruleset, checkpoint } = request.room;
  const { settings } = tableOf(checkpoint.state);
  const roster = rosterOf({ ruleset, settings }, file, abilities);
  const scene = sceneOf(request);
  if (isRefusal(roster)) return roster;
  if (isRefusal(scene)) return scene;
  const { creatures, notes } = roster;
  if (creatures.length === 0) return refuse("invalid", ["The roster has no combatants in it.", ...notes].join(" "));

  const present = first ? [] : [...checkpoint.state.combatants.values()];
  if (present.length + creatures.length > limits.combatants) return tooManyCombatants;
  const standing = present.filter((each) => each.scene === scene.id);
  const site = siteIn(checkpoint.state, scene.id, new WorkBudget());
  const adds = spawnCommands(creatures, site, standing);
  if (isRefusal(adds)) return adds;
  // Any square would show the watchers ground that the GM did not choose.
  const isWatched = request.room.watchers.isWatched && scene.id === tableOf(checkpoint.state).liveScene;
  const needsEntrance = isWatched && site.partySight?.explored.length === 0;
  const firstCommands = listOf(fieldOf(first, "commands")).filter(isValues);
  const earlier = firstCommands.filter(({ type }) => type === "add");
  const setup = first ? firstCommands.filter(({ type }) => type === "settings") : settingsCommands(settings, creatures);
  const wanted = creatures.map(({ name }) => name);
  const names = freeNames(
    wanted,
    standing.map(({ name }) => name),
  );
  const commands = adds.map((add, index) => {
    const held = needsEntrance && add.playable ? { hidden: true } : {};
    const { name, at = add.at, side, hidden }: Values = earlier[index] ?? { ...add, ...held, name: undefined };
    const isSameKind = typeof name === "string" && unnumbered(name) === unnumbered(add.name);
    return {
      ...add,
      name: isSameKind ? name : names[index],
      at,
      ...(side !== undefined && { side }),
      ...(hidden !== undefined && { hidden }),
    };
  });
  const renamed = commands.filter(({ name }, index) => name !== wanted[index]);
  const numbering = renamed
    .slice(0, 1)
    .map(({ name }) => `Numbered ${plural(renamed.length, "combatant")} whose name was taken, starting with ${name}.`);
  const held = commands.filter(({ hidden }, index) => hidden && !creatures[index]?.hidden);
  const holding = held.slice(0, 1).map(({ name }) => {
    const who = held.length > 1 ? `${name} and ${plural(held.length - 1, "more character")} are` : `${name} is`;
    return `${who} hidden, since the players would see all around. Drag each to where the party starts, then choose Reveal.`;
  });
  const batch = {
    type: "batch",
    label: `The GM imports ${plural(commands.length, "combatant")}.`,
    commands: [...setup, ...commands],
  };
  const pictures = "pictures" in file ? file.pictures : [];
  const used = pictures.filter(({ id }) => creatures.some(({ picture }) => picture === id));
  const answer = await commit(request, used, batch, [
    ...notes,
    ...sayGains(unmetNeeds(settings, creatures)),
    ...numbering,
    ...holding,
  ]);
  return isRefusal(answer) ? byCreature(answer, [...setup, ...creatures]) : answer;
}

function rosterOf(rules: Rules, file: RosterFile, abilities: readonly Values[]): Roster<KeptCreature> | Refusal {
  if ("spreadsheet" in file) return readRows(rules, file.spreadsheet, abilities);
  const { library, notes } = file;
  const faults = library.creatures.map((creature) => checkCreature(rules, creature));
  const loose = library.weapons.length;
  const unfit = checkLibrary(rules, library);
  if (unfit && notes.includes(settingsLeftOut))
    return refuse(unfit.error.code, `${unfit.error.message} ${settingsLeftOut}`);
  return (
    unfit ?? {
      creatures: library.creatures.filter((_, index) => !faults[index]),
      notes: [
        ...notes,
        ...notesOnSkipped(faults.filter(isRefusal)),
        ...(loose > 0 ? [`Skipped ${plural(loose, "weapon")} that no creature carries.`] : []),
      ],
    }
  );
}
