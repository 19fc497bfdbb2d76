import { createRequire } from "node:module";
import { expect, test } from "vitest";
import { figures, iconsFor, searchIcons } from "./icon-search.ts";

const icons = Object.keys(createRequire(import.meta.url)("@iconify-json/game-icons/icons.json").icons);

test("what is shown before a search is all in the set", () => {
  expect(searchIcons(icons, " ")).toEqual(figures.filter((icon) => icons.includes(icon)));
});

test.each([
  ["Cave Bear", "bear-head"],
  ["Goblin King 2", "goblin-head"],
  ["Crypt Ghoul", "shambling-zombie"],
  ["  the WOLVES ", "wolf-head"],
  ["Lich", "crowned-skull"],
  ["Gnolls", "hyena-head"],
  ["Ilse", undefined],
  ["吸血鬼", undefined],
  ["", undefined],
])("%s is offered %s", (name, icon) => {
  expect(iconsFor(icons, name)[0]).toBe(icon);
});

test.each([
  ["Wolf Howl", "wolf-howl"],
  ["wolf-howl", "wolf-howl"],
  ["mínota", "minotaur"],
  ["constructor (", undefined],
  ["吸血鬼", undefined],
])("a search for %s finds %s first", (search, icon) => {
  expect(searchIcons(icons, search)[0]).toBe(icon);
});
