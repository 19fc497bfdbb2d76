import { pictureOfIcon } from "@affray/shared/protocol/icons";
import { iconSet } from "../../images/icon-set.ts";
import type { FoundryCreature } from "./format/creature-file.ts";

/** The first that it has counts. */
const iconsOfTraits = [
  ["dragon", "dragon-head"],
  ["vampire", "vampire-dracula"],
  ["skeleton", "skeleton"],
  ["zombie", "shambling-zombie"],
  ["incorporeal", "ghost"],
  ["undead", "death-skull"],
  ["werecreature", "werewolf"],
  ["fiend", "devil-mask"],
  ["celestial", "angel-wings"],
  ["fey", "fairy"],
  ["genie", "djinn"],
  ["construct", "rock-golem"],
  ["elemental", "whirlwind"],
  ["ooze", "slime"],
  ["plant", "carnivorous-plant"],
  ["fungus", "mushroom-gills"],
  ["swarm", "ants"],
  ["dinosaur", "dinosaur-rex"],
  ["goblin", "goblin-head"],
  ["orc", "orc-head"],
  ["giant", "giant"],
  ["aberration", "tentacles-skull"],
  ["animal", "paw-print"],
  ["beast", "beast-eye"],
  ["humanoid", "hooded-figure"],
] as const;

/** The icon named by the last word of its name, or else that of its kind. */
export function pictureOf({ name, traits }: FoundryCreature): string | undefined {
  const noun = /([a-z]+)\s*(?:\(.*)?$/.exec(name.toLowerCase())?.[1];
  const icon =
    [`${noun}-head`, `${noun}`].find((each) => Object.hasOwn(iconSet().icons, each)) ??
    iconsOfTraits.find(([trait]) => traits.value.includes(trait))?.[1];
  return icon && pictureOfIcon(icon);
}
