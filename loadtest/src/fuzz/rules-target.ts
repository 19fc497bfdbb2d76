import { Readable } from "node:stream";
import { readRulesFile } from "@affray/server/files/archive/rules-file";
import { decode } from "@affray/server/store/documents";
import { openingOf } from "@affray/shared/commands/opening";
import { seededDice } from "@affray/shared/dice/seeded-dice";
import type { Ruleset } from "@affray/shared/engine/ruleset";
import type { Values } from "@affray/shared/forms/fields";
import { checkCreature, emptyLibrary, rulesFileOf } from "@affray/shared/forms/library";
import { spawnCommands } from "@affray/shared/forms/spawn";
import { LocalTable } from "@affray/shared/local-table";
import { isRefusal, Refused } from "@affray/shared/refusal";
import { rulesets } from "@affray/shared/rulesets/index";
import { blankScene } from "@affray/shared/state/records";
import { tableOf } from "@affray/shared/state/state";
import { mutateBytes, mutateJson, mutateText } from "./mutations.ts";
import { creaturesOf, image } from "./samples.ts";
import type { Trial } from "./targets.ts";

/** What an import would store, short of the images. Undefined if the file is refused. */
async function read(bytes: Buffer) {
  let [game, settings, library]: [string, Values, typeof emptyLibrary] = ["", {}, emptyLibrary];
  try {
    for await (const part of readRulesFile(Readable.from([bytes]))) {
      if ("settings" in part) [game, settings] = [part.ruleset, part.settings];
      if ("library" in part) library = decode("library", part.library);
    }
  } catch (error) {
    if (error instanceof Refused) return undefined;
    throw error;
  }
  const ruleset = rulesets.find(({ id }) => id === game);
  return ruleset && !isRefusal(openingOf(ruleset, { settings })) ? { ruleset, settings, library } : undefined;
}

function settingsOf(ruleset: Ruleset): Values {
  const usual = ruleset.settingsSchema.parse({});
  return { ...usual, ...("extraTypes" in usual && { extraTypes: [{ name: "grave rot", group: "energy" }] }) };
}

export async function rules(): Promise<Trial> {
  const picture = `data:image/png;base64,${(await image("png")).toString("base64")}`;
  const games = rulesets.map((each) => ({ id: each.id, settings: settingsOf(each), creatures: creaturesOf(each) }));
  return async (draw) => {
    const game = draw.pick(games);
    const creatures = [
      draw.pick(game.creatures),
      { ...draw.pick(game.creatures), ...(draw.chance(10) && { picture }) },
    ];
    const sample = rulesFileOf(game.id, game.settings, { creatures });
    const text = JSON.stringify(sample);
    const file = await read(
      draw.pick<() => Buffer>([
        () => Buffer.from(JSON.stringify(mutateJson(sample, draw)) ?? ""),
        () => Buffer.from(JSON.stringify({ ...sample, settings: mutateJson(game.settings, draw) })),
        () => Buffer.from(mutateText(text, [text], draw)),
        () => mutateBytes(Buffer.from(text), draw),
      ])(),
    );
    if (!file) return false;

    const { ruleset } = file;
    const table = new LocalTable(ruleset, seededDice(1), file.settings);
    const { settings } = tableOf(table.state);
    const fit = file.library.creatures.filter((each) => !checkCreature({ ruleset, settings }, each));
    const adds = spawnCommands(fit, blankScene, []);
    if (isRefusal(adds)) return true;
    for (const [index, add] of adds.entries()) table.send({ ...add, side: `Side ${index}`, picture: undefined });
    table.send({ type: "start" });
    for (const { id } of settings.conditions) table.send({ type: "condition", target: table.view().turn, name: id });
    // A file may hold hundreds of creatures, whose turns together would be taken for a stall.
    for (const _ of adds.slice(0, 4)) table.send({ type: "autoplay", actor: table.view().turn });
    return true;
  };
}
