import type { Command } from "../../protocol/commands.ts";
import { reactiveStrike, shield, venom } from "../sample-abilities.ts";
import { door, walls, window } from "../sample-map.ts";

const courier = { side: "Couriers", playable: true };
const side = "Toll Gang";
const pipe = { id: "pipe", name: "Pipe", profile: "2d6+1 bludgeoning", bonus: 5 };

const commands: Command[] = [
  { type: "editScene", name: "Platform Four", width: 24, height: 16 },
  ...walls([1, 3], [23, 3]),
  ...walls([1, 13], [9, 13]),
  ...walls([13, 13], [23, 13]),
  ...walls([16, 3], [16, 5]),
  window([16, 5], [16, 7]),
  ...walls([16, 7], [18, 7]),
  door([18, 7], [19, 7]),
  ...walls([19, 7], [21, 7], [21, 3]),
  ...walls([9, 5], [10, 5], [10, 6], [9, 6], [9, 5]),
  ...walls([9, 10], [10, 10], [10, 11], [9, 11], [9, 10]),
  {
    type: "add",
    id: "dace",
    name: "Dace",
    picture: "icon-fire-axe",
    at: [7, 8],
    ...courier,
    sheet: { health: 32, ac: 16, initiative: 2, saves: { fortitude: 6, reflex: 3 }, resistances: ["ballistic 2"] },
    weapons: [
      { id: "axe", name: "Fire Axe", profile: "1d12+3 slashing + 1d4 persistent bleed", bonus: 8 },
      { id: "baton", name: "Shock Baton", profile: "1d6+3 bludgeoning + 1d6 electric | nonlethal", bonus: 8 },
    ],
    abilities: [...shield("Riot Shield", 5), reactiveStrike("axe")],
  },
  {
    type: "add",
    id: "imani",
    name: "Imani",
    picture: "icon-woman-elf-face",
    at: [5, 7],
    ...courier,
    sheet: { health: 24, ac: 15, speed: 7, initiative: 5, saves: { reflex: 7, will: 2 } },
    weapons: [
      { id: "rifle", name: "Hunting Rifle", profile: "1d10+2 ballistic", bonus: 8, range: 16 },
      { id: "stiletto", name: "Stiletto", profile: "1d4+2 piercing + 1d8 precision", bonus: 8, agile: true },
    ],
  },
  {
    type: "add",
    id: "pell",
    name: "Pell",
    picture: "icon-doctor-face",
    at: [5, 9],
    ...courier,
    sheet: { health: 22, ac: 14, initiative: 1, medicine: 7, saves: { reflex: 3, will: 6 } },
    weapons: [
      { id: "pistol", name: "Pocket Pistol", profile: "2d6 ballistic", bonus: 6, range: 10 },
      { id: "bottle", name: "Fire Bottle", profile: "2d4 fire + 1d4 persistent fire | burst 1, reflex 15", range: 8 },
    ],
    items: [{ id: "stim", name: "Stim Shot", amount: "2d6", uses: 3 }],
    resources: [{ id: "charms", name: "Charms", max: 3 }],
    abilities: [
      {
        id: "evil-eye",
        name: "Evil Eye",
        actions: 2,
        spends: { charms: 1 },
        range: 6,
        tags: ["mental"],
        do: [
          {
            save: "will",
            dc: 16,
            onSuccess: [{ give: "frightened" }],
            onFailure: [{ give: "frightened", value: 2 }],
          },
        ],
      },
      {
        id: "third-rail",
        name: "Third Rail",
        actions: 2,
        spends: { charms: 1 },
        area: "line 8",
        do: [{ save: "reflex", dc: 16, damage: "2d8 electric" }],
      },
    ],
  },
  {
    type: "add",
    id: "knuckles",
    name: "Knuckles",
    picture: "icon-brass-knuckles",
    at: [11, 8],
    side,
    sheet: { health: 18, ac: 13 },
    weapons: [pipe],
  },
  {
    type: "add",
    id: "collector",
    name: "The Collector",
    picture: "icon-spy",
    at: [14, 7],
    side,
    sheet: { health: 28, ac: 15, initiative: 3, saves: { reflex: 4 }, resistances: ["physical 2"] },
    weapons: [
      { id: "magnum", name: "Magnum", profile: "1d12+1 ballistic", bonus: 7, range: 12 },
      { id: "gas", name: "Tear Gas", profile: "1d4 poison | burst 2, lingers 2, smoke, fortitude 14", range: 10 },
    ],
  },
  {
    type: "add",
    id: "sweeper",
    name: "Track Sweeper",
    picture: "icon-tracked-robot",
    at: [12, 10],
    size: 2,
    side,
    sheet: {
      health: 26,
      ac: 12,
      speed: 4,
      traits: ["construct", "mindless"],
      immunities: ["poison", "critical hits"],
      weaknesses: ["electric 5"],
    },
    weapons: [{ id: "steam", name: "Steam Jet", profile: "1d8 fire | cone 4, reflex 14", range: 4 }],
  },
  {
    type: "add",
    id: "clerk",
    name: "Hollow Clerk",
    picture: "icon-invisible-face",
    at: [17, 5],
    side,
    sheet: { health: 14, ac: 12, traits: ["amorphous"] },
    weapons: [
      { id: "stare", name: "Stare", profile: "1d4 mental + 2 spiritual | aggravated", bonus: 5, range: 8 },
      { id: "nib", name: "Inky Nib", profile: "1d4 piercing", bonus: 5, onHit: [venom("black-ink", "Black Ink", 14)] },
    ],
  },
];

export const sample = { name: "The Toll at Platform Four", commands };
