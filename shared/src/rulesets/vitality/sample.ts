import type { Command } from "../../protocol/commands.ts";
import { door, walls, window } from "../sample-map.ts";

const hunter = { side: "Night Shift", playable: true };
const side = "The Tenants";

const commands: Command[] = [
  { type: "editScene", name: "The Glasshouse", width: 24, height: 16 },
  ...walls([10, 6], [10, 2], [22, 2], [22, 14], [10, 14], [10, 10]),
  ...walls([17, 2], [17, 5]),
  window([17, 5], [17, 7]),
  ...walls([17, 7], [17, 9]),
  door([17, 9], [17, 10]),
  ...walls([17, 10], [17, 14]),
  ...walls([3, 3], [6, 3], [6, 5]),
  ...walls([3, 13], [6, 13], [6, 11]),
  {
    type: "add",
    id: "marisol",
    name: "Marisol",
    at: [7, 7],
    ...hunter,
    sheet: { vitality: 30, wounds: 14, con: 2, ac: 16, initiative: 4, saves: { fortitude: 4, reflex: 6, will: 3 } },
    weapons: [
      { id: "revolver", name: "Silver Rounds", profile: "2d6+2 ballistic | silver", bonus: 8, range: 10 },
      { id: "salt", name: "Salt Shell", profile: "2d6 ballistic | rock salt, cone 5, reflex 15", range: 5 },
      { id: "knife", name: "Iron Knife", profile: "1d4+2 piercing + 1d6 precision + 1d4 bleed | iron", bonus: 8 },
    ],
  },
  {
    type: "add",
    id: "tobias",
    name: "Tobias",
    at: [6, 8],
    ...hunter,
    sheet: { vitality: 22, wounds: 10, ac: 14, initiative: 2, medicine: 6, saves: { reflex: 3, will: 7 } },
    weapons: [
      { id: "frost", name: "Frost Ray", profile: "2d6 cold | magical", bonus: 7, range: 10, critDice: "2d6" },
      { id: "ember", name: "Ember", profile: "1d8 fire + 1d6 persistent fire | magical", bonus: 7, range: 8 },
      { id: "arc", name: "Arc", profile: "3d6 electricity | magical, line 9, reflex 16", range: 9 },
    ],
    items: [{ id: "mend", name: "Mending Charm", amount: "2d8", uses: 2, range: 4, actions: 2, magical: true }],
  },
  {
    type: "add",
    id: "wren",
    name: "Wren",
    at: [8, 9],
    ...hunter,
    sheet: {
      vitality: 36,
      wounds: 16,
      con: 3,
      ac: 17,
      initiative: 1,
      medicine: 2,
      saves: { fortitude: 7, reflex: 2, will: 2 },
      resistances: ["ballistic 3"],
    },
    weapons: [
      { id: "bar", name: "Iron Crowbar", profile: "1d10+4 bludgeoning | iron", bonus: 8 },
      { id: "sap", name: "Sap", profile: "1d6+4 bludgeoning | nonlethal", bonus: 8 },
      { id: "smoke", name: "Smoke Tin", profile: "| burst 2, lingers 2, smoke", range: 6 },
    ],
  },
  {
    type: "add",
    id: "werewolf",
    name: "Werewolf",
    at: [12, 7],
    side,
    sheet: {
      vitality: 34,
      wounds: 14,
      ac: 15,
      speed: 8,
      initiative: 2,
      regeneration: 4,
      traits: ["lycanthrope"],
      resistances: ["physical 5 (except silver)"],
    },
    weapons: [{ id: "claws", name: "Claws", profile: "2d6+2 slashing + 1d4 persistent bleed", bonus: 8 }],
  },
  {
    type: "add",
    id: "gardener",
    name: "Pale Gardener",
    at: [11, 9],
    side,
    sheet: { vitality: 16, wounds: 8, ac: 13, traits: ["ghost", "undead"], immunities: ["poison"] },
    weapons: [{ id: "touch", name: "Grave Touch", profile: "1d8 void + 1d4 psychic", bonus: 6 }],
  },
  {
    type: "add",
    id: "thorn",
    name: "Lady Thorn",
    at: [15, 8],
    side,
    sheet: { vitality: 24, wounds: 10, ac: 15, traits: ["fey"], resistances: ["3/-"], saves: { reflex: 5, will: 5 } },
    weapons: [
      { id: "wisp", name: "Marsh Light", profile: "1d6 fire + 1d4 persistent fire | magical", bonus: 7, range: 10 },
      {
        id: "mist",
        name: "Sour Mist",
        profile: "1d4 acid + 2 persistent acid | burst 2, lingers 2, while inside",
        range: 10,
      },
    ],
  },
  {
    type: "add",
    id: "compost",
    name: "The Compost",
    at: [19, 9],
    size: 2,
    side,
    sheet: {
      vitality: 20,
      wounds: 20,
      ac: 9,
      speed: 3,
      traits: ["mindless", "amorphous", "bloodless"],
      weaknesses: ["fire 5"],
    },
    weapons: [{ id: "slam", name: "Slam", profile: "2d6 bludgeoning + 1d4 corruption", bonus: 5 }],
  },
];

export const sample = { name: "Closing Time at the Glasshouse", commands };
