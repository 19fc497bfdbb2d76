import type { Command } from "../../protocol/commands.ts";
import { door, walls, window } from "../sample-map.ts";

const rifle = { id: "rifle", name: "Battle Rifle", profile: "3d6 DMG | 1 PEN", range: "AR" };
const carbine = { id: "carbine", name: "Carbine", profile: "2d6 DMG", range: "AR" };
const bite = { id: "bite", name: "Bite", profile: "2d6 DMG | BLD+", range: "PBR" };
const warden = { side: "Wardens", playable: true };
const hound = { side: "Smugglers", sheet: { hp: 12, chp: 2, mov: 7, traits: ["animal", "cryptid"] }, weapons: [bite] };

const commands: Command[] = [
  { type: "editScene", name: "Lock Nine", width: 24, height: 16 },
  ...walls([14, 5], [14, 2], [22, 2], [22, 8], [19, 8]),
  door([19, 8], [18, 8]),
  ...walls([18, 8], [14, 8], [14, 7]),
  window([14, 5], [14, 7]),
  ...walls([7, 2], [7, 5], [9, 5]),
  ...walls([7, 11], [9, 11], [9, 14]),
  ...walls([11, 8], [11, 10]),
  {
    type: "add",
    id: "ilse",
    name: "Ilse",
    picture: "icon-captain-hat-profile",
    at: [6, 7],
    ...warden,
    sheet: { hp: 24, chp: 4, arm: 1, mov: 5, traits: ["sentient"], initiative: 2 },
    weapons: [
      rifle,
      {
        id: "grenade",
        name: "Frag Grenade",
        profile: "3d6 EXP-DMG | 1 PEN | M.EXP",
        range: "AR",
        spends: { grenades: 1 },
      },
    ],
    resources: [{ id: "grenades", name: "Grenades", max: 2, refills: "never" }],
    abilities: [
      {
        id: "watch",
        name: "Take Overwatch",
        text: "Holds her fire until her next turn, for the first enemy that moves.",
        do: [{ give: { id: "watching", label: "Watching" }, rounds: 1, on: "self" }],
      },
      {
        id: "overwatch",
        name: "Overwatch",
        when: "enemy-moves",
        range: 10,
        if: [{ selfHas: "watching" }],
        do: [{ strike: "rifle" }, { remove: "watching", on: "self" }],
      },
    ],
  },
  {
    type: "add",
    id: "okoro",
    name: "Okoro",
    picture: "icon-gas-mask",
    at: [5, 9],
    ...warden,
    sheet: { hp: 21, chp: 4, arm: 1, mov: 5, traits: ["sentient"], initiative: 1 },
    weapons: [
      carbine,
      { id: "gas", name: "Gas Canister", profile: "NDM | AOE-CR/MD (1d6 CHEM-DMG | PSN)", range: "AR" },
      { id: "smoke", name: "Smoke Pot", profile: "NDM | AOE-CR/MD (SMK)", range: "AR" },
    ],
    items: [{ id: "kit", name: "Field Kit", amount: "2d6", uses: 2 }],
  },
  {
    type: "add",
    id: "brandt",
    name: "Brandt",
    picture: "icon-flamethrower-soldier",
    at: [5, 5],
    ...warden,
    sheet: { hp: 27, chp: 5, arm: 2, mov: 4, traits: ["sentient"] },
    weapons: [
      {
        id: "rocket",
        name: "Rocket Tube",
        profile: "5d6 EXP-DMG/BURN-DMG | 3 PEN | L.EXP",
        range: "MR",
        spends: { rocket: 1 },
      },
      { id: "flare", name: "Flare Pistol", profile: "NDM | LUZ+", range: "AR" },
    ],
    resources: [{ id: "rocket", name: "Loaded Rocket", max: 1, refills: "fight" }],
    abilities: [{ id: "reload", name: "Reload", do: [{ restore: "rocket", on: "self" }] }],
  },
  { type: "add", id: "hound-1", name: "Fen Hound", picture: "icon-hound", at: [13, 6], ...hound },
  { type: "add", id: "hound-2", name: "Old Hound", picture: "icon-wolf-head", at: [13, 4], ...hound },
  {
    type: "add",
    id: "lookout",
    name: "Lookout",
    picture: "icon-hooded-figure",
    at: [15, 6],
    side: "Smugglers",
    sheet: { hp: 15, chp: 3, arm: 1, traits: ["sentient"] },
    weapons: [carbine],
  },
  {
    type: "add",
    id: "driver",
    name: "Driver",
    picture: "icon-bandit",
    at: [16, 11],
    side: "Smugglers",
    sheet: { hp: 15, chp: 3, traits: ["sentient"] },
    weapons: [{ id: "pistol", name: "Pistol", profile: "1d6+1 DMG", range: "SR" }],
  },
  {
    type: "add",
    id: "half-track",
    name: "Half-track",
    picture: "icon-apc",
    at: [16, 11],
    size: 2,
    side: "Smugglers",
    sheet: { res: 40, arm: 2, mov: 6, vehicle: { engines: 2, crew: ["driver"] } },
    weapons: [{ id: "gun", name: "Machine Gun", profile: "3d6 DMG | 1 PEN", range: "MR" }],
  },
];

export const sample = { name: "Raid on Lock Nine", commands };
