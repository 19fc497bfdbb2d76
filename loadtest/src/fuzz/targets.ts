import { readMapFile } from "@affray/server/files/imports/map-file";
import { readRosterFile } from "@affray/server/files/imports/roster-file";
import { readRows } from "@affray/server/files/imports/roster-rows";
import { decode } from "@affray/server/store/documents";
import { parseExport, sealed } from "@affray/server/testing/archives";
import { seededDice } from "@affray/shared/dice/seeded-dice";
import { loadCheckpoint } from "@affray/shared/engine/checkpoint";
import type { Ruleset } from "@affray/shared/engine/ruleset";
import { checkLibrary, libraryFileOf } from "@affray/shared/forms/library";
import { spawnCommands } from "@affray/shared/forms/spawn";
import { LocalTable } from "@affray/shared/local-table";
import type { Command } from "@affray/shared/protocol/commands";
import { isRefusal } from "@affray/shared/refusal";
import { crimsonBlues } from "@affray/shared/rulesets/crimson-blues/index";
import { rulesets } from "@affray/shared/rulesets/index";
import { blankScene } from "@affray/shared/state/records";
import { tableOf } from "@affray/shared/state/state";
import { gm, spectator } from "@affray/shared/visibility/audience";
import type { Draw } from "../chaos/draw.ts";
import { ability, foundry } from "./creature-targets.ts";
import { mutateBytes, mutateJson, mutateText, oddValue } from "./mutations.ts";
import { rules } from "./rules-target.ts";
import {
  creaturesOf,
  defencesOf,
  exportedLines,
  image,
  profilesOf,
  sampleTable,
  spreadsheetOf,
  universalMap,
} from "./samples.ts";

/** Makes one input and reads it. What is accepted is also used, since that is where a lax parser does its harm. */
export type Trial = (draw: Draw) => Promise<boolean> | boolean;

/** A game's sample fight, on which `play` leaves no trace. It gives whether the first command was taken. */
function gameOf(ruleset: Ruleset) {
  const table = sampleTable(ruleset);
  const { checkpoint } = table;
  function play(...commands: Command[]): boolean {
    Object.assign(table, { checkpoint, entries: [], dice: seededDice(1) });
    return !isRefusal(commands.map((command) => table.send(command))[0]);
  }
  const { settings } = tableOf(checkpoint.state);
  return {
    ruleset,
    settings,
    play,
    combatants: [...checkpoint.state.combatants.keys()],
    profiles: profilesOf(ruleset),
  };
}

function profile(): Trial {
  const games = rulesets.map(gameOf);
  return (draw) => {
    const { ruleset, settings, play, combatants, profiles } = draw.pick(games);
    const text = mutateText(draw.pick(profiles), profiles, draw);
    const parsed = ruleset.parseProfile(text, settings);
    if (isRefusal(parsed)) return false;
    ruleset.explainProfile(parsed, settings);
    play(
      { type: "damage", profile: text, target: draw.pick(combatants), from: [0, 0] },
      { type: "start" },
      { type: "endTurn" },
    );
    return true;
  };
}

function defence(): Trial {
  const games = rulesets
    .filter(({ explainDefence }) => explainDefence)
    .map((ruleset) => ({ ...gameOf(ruleset), defences: defencesOf(ruleset) }));
  return (draw) => {
    const { ruleset, settings, play, profiles, defences } = draw.pick(games);
    const { field, text: valid } = draw.pick(defences);
    const text = mutateText(valid, [...defences.map((each) => each.text), draw.pick(profiles)], draw);
    if (isRefusal(ruleset.explainDefence?.(field, text, settings))) return false;
    return play(
      { type: "add", id: "new", name: "New", at: [0, 0], sheet: { ...ruleset.typical.sheet, [field]: [text] } },
      { type: "damage", profile: draw.pick(profiles), target: "new" },
    );
  };
}

function fileOf(json: unknown, draw: Draw): Buffer {
  const text = JSON.stringify(json);
  return Buffer.from(draw.chance(80) ? JSON.stringify(mutateJson(json, draw)) : mutateText(text, [text], draw));
}

async function map(): Promise<Trial> {
  const images = await Promise.all([image("png"), image("jpeg"), image("webp")]);
  const { play } = gameOf(crimsonBlues);
  return async (draw) => {
    const picture = mutateBytes(draw.pick(images), draw);
    const bytes = draw.chance(40) ? picture : fileOf(universalMap(draw.chance(20) ? picture : undefined), draw);
    const file = await readMapFile(bytes, draw.chance(50));
    if (isRefusal(file)) return false;
    if (file.layout)
      play(
        { type: "editScene", ...file.layout.board, walls: file.layout.walls },
        { type: "damage", profile: "3d6 EXP-DMG | M.EXP", at: [4, 3] },
      );
    return true;
  };
}

async function roster(): Promise<Trial> {
  const picture = `data:image/png;base64,${(await image("png")).toString("base64")}`;
  const games = rulesets.map((ruleset) => ({
    ...gameOf(ruleset),
    creatures: creaturesOf(ruleset),
    sheets: [",", ";", "\t"].map((separator) => spreadsheetOf(ruleset, separator)),
  }));
  return async (draw) => {
    const game = draw.pick(games);
    const { ruleset, play, sheets } = game;
    const bytes = draw.pick<() => Buffer>([
      () => Buffer.from(mutateText(draw.pick(sheets), sheets, draw)),
      () => Buffer.from(`\uFEFF${mutateText(draw.pick(sheets), sheets, draw)}`, "utf16le"),
      () => mutateBytes(Buffer.from(draw.pick(sheets)), draw),
      () =>
        fileOf(
          {
            ...libraryFileOf(ruleset.id, {}),
            creatures: game.creatures.map((each) => (draw.chance(5) ? { ...each, picture } : each)),
          },
          draw,
        ),
    ])();
    const file = await readRosterFile(bytes, { ...ruleset, settings: game.settings });
    if (isRefusal(file)) return false;
    const read =
      "library" in file ? (checkLibrary(game, file.library) ?? file.library) : readRows(game, file.spreadsheet);
    const adds = isRefusal(read) ? read : spawnCommands(read.creatures, blankScene, []);
    if (isRefusal(adds)) return false;
    play({ type: "batch", commands: adds.map((add) => ({ ...add, picture: undefined })) });
    return true;
  };
}

/** An entry must follow from those before it, so an edit that is to get far has to be made on every line. */
function editEverywhere(lines: readonly string[], draw: Draw): string[] {
  const [field, name, value] = draw.pick([
    ...draw.pick(lines).matchAll(/("\w+":)("[^"\\]*"|-?\d+|true|false|null|\[[\d,]*\])/g),
  ]);
  const edited = `${name}${JSON.stringify(oddValue(JSON.parse(value ?? "null"), draw) ?? null)}`;
  return lines.map((line) =>
    line.replaceAll(`${field},`, () => `${edited},`).replaceAll(`${field}}`, () => `${edited}}`),
  );
}

function exported(): Trial {
  const samples = rulesets.map(exportedLines);
  return async (draw) => {
    const sample = draw.pick(samples);
    const values: unknown[] = (draw.chance(50) ? editEverywhere(sample, draw) : sample).map((line) => JSON.parse(line));
    const at = draw.number(0, 2 * values.length);
    const file = await sealed(values.map((value, index) => (index === at ? mutateJson(value, draw) : value)));
    const read = await parseExport(draw.chance(10) ? mutateBytes(file, draw) : file);
    const ruleset = rulesets.find(({ id }) => !isRefusal(read) && id === read.ruleset);
    if (isRefusal(read) || !ruleset) return false;

    const table = new LocalTable(ruleset, seededDice(1));
    table.checkpoint = loadCheckpoint(decode("snapshot", read.snapshot));
    table.entries.push(...read.entries.map(({ document }) => decode("entry", document)));
    for (const member of [gm, spectator, table.seat("Ann")]) JSON.stringify([table.view(member), table.log(member)]);
    const hit = {
      type: "damage",
      profile: ruleset.typical.weapon.profile,
      target: draw.pick([...table.checkpoint.state.combatants.values(), { id: "none" }]).id,
    };
    for (const command of [{ type: "undo" }, { type: "redo" }, hit, { type: "endTurn" }]) table.send(command);
    return true;
  };
}

export const targets = { profile, defence, map, roster, foundry, ability, rules, export: exported } satisfies Record<
  string,
  () => Trial | Promise<Trial>
>;
export type Target = keyof typeof targets;
