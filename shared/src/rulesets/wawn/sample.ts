import type { Command } from "../../protocol/commands.ts";
import { reactiveStrike, shield, venom } from "../sample-abilities.ts";
import { door, walls } from "../sample-map.ts";

const pilgrim = { side: "Pilgrims", playable: true };
const side = "The Choir";

const commands: Command[] = [
  { type: "editScene", name: "The Drowned Belfry", width: 24, height: 16, sight: "party" },
  {
    type: "ground",
    difficult: true,
    boxes: [
      [
        [16, 10],
        [20, 12],
      ],
    ],
  },
  ...walls([8, 6], [8, 3], [21, 3], [21, 13], [8, 13], [8, 10]),
  ...walls([15, 3], [15, 7]),
  door([15, 7], [15, 8]),
  ...walls([15, 8], [15, 13]),
  ...walls([11, 5], [12, 5]),
  ...walls([11, 11], [12, 11]),
  ...walls([2, 4], [4, 4], [4, 5]),
  {
    type: "add",
    id: "corvin",
    name: "Corvin",
    picture: "icon-visored-helm",
    at: [7, 7],
    ...pilgrim,
    sheet: {
      health: 42,
      psyche: 14,
      deathAt: 14,
      attacks: 2,
      ac: 17,
      initiative: 2,
      saves: { fortitude: 6, reflex: 2, will: 2 },
      resistances: ["Non-Affinity 3"],
    },
    weapons: [
      { id: "sabre", name: "Notched Sabre", profile: "1d8+4 slashing | 50% cruel", bonus: 9, critRange: 18 },
      { id: "glove", name: "Duelling Glove", profile: "2d6+4 bludgeoning | polite", bonus: 9 },
    ],
    abilities: [...shield("Buckler", 3), reactiveStrike("sabre")],
  },
  {
    type: "add",
    id: "sefa",
    name: "Sefa",
    picture: "icon-witch-face",
    at: [5, 8],
    ...pilgrim,
    sheet: {
      health: 28,
      psyche: 24,
      ac: 14,
      initiative: 3,
      medicine: 5,
      saves: { reflex: 3, will: 7 },
      contingencies: [{ below: 10, heal: "2d8" }],
    },
    weapons: [
      { id: "fork", name: "Tuning Fork", profile: "2d6 sonic", bonus: 6, range: 14 },
      { id: "mote", name: "Certain Mote", profile: "1d4+1 force | true", range: 12 },
      { id: "clap", name: "Thunderclap", profile: "2d6 fire + 1d6 sonic | burst 2, reflex 15", range: 10 },
    ],
    items: [
      { id: "cure", name: "Cure Wounds", amount: "2d8+3", uses: 3, magical: true },
      { id: "restore", name: "Greater Restoration", amount: 10, uses: 1, actions: 2, magical: true, restoration: true },
    ],
    resources: [{ id: "slots", name: "Spell Slots", max: 3 }],
    abilities: [
      {
        id: "descant",
        name: "Descant",
        spends: { slots: 1 },
        area: "around 4",
        who: "allies",
        do: [
          { give: { id: "in-tune", label: "In Tune", grants: [{ to: "attack", by: 1, kind: "status" }] }, rounds: 5 },
        ],
      },
      {
        id: "grace-notes",
        name: "Grace Notes",
        spends: { slots: 1 },
        range: 12,
        targets: 3,
        do: [{ damage: "1d4+1 force | magical" }],
      },
    ],
  },
  {
    type: "add",
    id: "quill",
    name: "Quill",
    picture: "icon-hooded-assassin",
    at: [6, 9],
    ...pilgrim,
    sheet: { health: 30, psyche: 18, ac: 16, speed: 7, initiative: 5, saves: { reflex: 7, will: 3 } },
    weapons: [
      {
        id: "bow",
        name: "Shortbow",
        profile: "1d6+1 piercing + 2d6 precision",
        bonus: 8,
        range: 12,
        critMultiplier: 3,
      },
      {
        id: "needle",
        name: "Numb Needle",
        profile: "1d4 piercing + 1d6 persistent poison | silent",
        bonus: 8,
        range: 6,
      },
    ],
  },
  {
    type: "add",
    id: "verger",
    name: "The Verger",
    picture: "icon-cultist",
    at: [11, 7],
    side,
    sheet: { health: 36, ac: 15, traits: ["undead"], resistances: ["piercing 5"], weaknesses: ["fire"] },
    weapons: [
      {
        id: "hook",
        name: "Bell Hook",
        profile: "1d10+3 slashing + 2 bleed | cruel",
        bonus: 7,
        onHit: [venom("verdigris", "Verdigris", 14)],
      },
    ],
  },
  {
    type: "add",
    id: "hush",
    name: "Hush",
    picture: "icon-floating-ghost",
    at: [12, 9],
    side,
    sheet: { health: 22, psyche: 20, ac: 14, initiative: 4, immunities: ["precision"], weaknesses: ["sonic 5"] },
    weapons: [
      { id: "kiss", name: "Cold Kiss", profile: "3d6 cold | silent, 50% cruel", bonus: 8, range: 8 },
      { id: "lull", name: "Lullaby", profile: "1d6 psychic | silent, burst 2, lingers 3", range: 8 },
    ],
  },
  {
    type: "add",
    id: "ringer",
    name: "Bell Ringer",
    picture: "icon-ringing-bell",
    at: [17, 8],
    side,
    sheet: {
      health: 26,
      psyche: 12,
      ac: 13,
      immunities: ["sonic"],
      contingencies: [{ below: 10, note: "The great bell cracks, and the Ringer tries to flee" }],
    },
    weapons: [
      { id: "toll", name: "Toll", profile: "2d6 sonic", bonus: 6, range: 14 },
      { id: "dirge", name: "Dirge", profile: "1d6 psychic + 2 | cone 5, will 14, nonlethal", range: 5 },
    ],
  },
];

export const sample = { name: "Evensong in the Drowned Belfry", commands };
