import { encode, foundingOf } from "@affray/server/store/documents";
import { seededDice } from "@affray/shared/dice/seeded-dice";
import { saveCheckpoint } from "@affray/shared/engine/checkpoint";
import { firstHead } from "@affray/shared/engine/entry";
import type { Ruleset } from "@affray/shared/engine/ruleset";
import { columnsOf } from "@affray/shared/forms/columns";
import { type Creature, creatureSchema } from "@affray/shared/forms/creature";
import { fieldsOf, isValues, listOf } from "@affray/shared/forms/fields";
import { LocalTable } from "@affray/shared/local-table";
import { gm } from "@affray/shared/visibility/audience";
import sharp from "sharp";
import { Draw } from "../chaos/draw.ts";
import { cloudIn, nextCommand } from "../chaos/tactics.ts";

/** The game's sample fight, before anything has happened. */
export function sampleTable(ruleset: Ruleset): LocalTable {
  const table = new LocalTable(ruleset, seededDice(1));
  for (const command of ruleset.sample?.commands ?? []) table.send(command);
  table.checkpoint = { state: table.checkpoint.state, head: firstHead, shown: undefined };
  table.entries.length = 0;
  return table;
}

export function creaturesOf({ sample }: Ruleset): Creature[] {
  return (sample?.commands ?? []).flatMap((command) => creatureSchema.strip().safeParse(command).data ?? []);
}

export function profilesOf(ruleset: Ruleset): string[] {
  const carried = creaturesOf(ruleset).flatMap(({ weapons }) => weapons.map(({ profile }) => String(profile)));
  const offered = fieldsOf(ruleset.weaponSchema).find(({ key }) => key === "profile")?.examples ?? [];
  return [...carried, ...offered, cloudIn(ruleset.id)];
}

export function defencesOf(ruleset: Ruleset): { field: string; text: string }[] {
  return fieldsOf(ruleset.sheetSchema)
    .filter(({ format }) => format === "defence")
    .flatMap(({ key, examples }) =>
      [...examples, ...creaturesOf(ruleset).flatMap(({ sheet }) => listOf(sheet[key]))].map((text) => ({
        field: key,
        text: String(text),
      })),
    );
}

/** The sample's creatures, each with its first weapon and item. */
export function spreadsheetOf(ruleset: Ruleset, separator: string): string {
  const columns = columnsOf(ruleset).filter(({ field }) => !field.deprecated);
  const cellOf = (creature: Creature, path: string[]): string => {
    const step = (value: unknown, key: string): unknown =>
      key === "#" ? listOf(value)[0] : isValues(value) ? value[key] : undefined;
    const value = path.reduce(step, creature) ?? "";
    const text = isValues(value)
      ? Object.entries(value)
          .map((pair) => pair.join(" "))
          .join(", ")
      : String(value);
    return /[,;"]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  const rows = creaturesOf(ruleset).map((creature) => columns.map(({ path }) => cellOf(creature, path)));
  return [columns.map(({ headings }) => headings[0]), ...rows].map((cells) => cells.join(separator)).join("\r\n");
}

export function image(format: "png" | "jpeg" | "webp"): Promise<Buffer> {
  const raw = { width: 48, height: 32, channels: 3 } as const;
  const pixels = Uint8Array.from({ length: raw.width * raw.height * raw.channels }, (_, index) => index * 7);
  return sharp(pixels, { raw }).toFormat(format).toBuffer();
}

export function universalMap(picture: Buffer | undefined): object {
  const line = (...points: [number, number][]): object[] => points.map(([x, y]) => ({ x, y }));
  return {
    format: 0.3,
    resolution: { map_origin: { x: 1, y: 1 }, map_size: { x: 12, y: 8 }, pixels_per_grid: 4 },
    line_of_sight: [line([5, 0], [5, 2.5], [14, 2.5]), line([5, 4], [5, 9])],
    objects_line_of_sight: [line([2, 2], [3, 2], [3, 3], [2, 2])],
    portals: [true, false].map((closed) => ({ bounds: line([5, 2.5], [5, 4]), closed })),
    lights: [{ range: 3 }],
    image: picture?.toString("base64"),
  };
}

/** The lines of an export of the sample fight, some way in. */
export function exportedLines(ruleset: Ruleset): string[] {
  const [table, draw] = [sampleTable(ruleset), new Draw(1)];
  const founding = encode("founding", foundingOf(ruleset.id, saveCheckpoint(table.checkpoint)));
  const player = table.seat("Ann");
  table.send({ type: "assign", target: draw.pick(Object.keys(table.view().combatants)), controller: player.seat });
  while (table.entries.length < 14) {
    const sender = draw.chance(80) ? gm : player;
    table.send({ ...nextCommand(table.view(sender), sender, draw), key: `k${table.entries.length}` }, sender);
  }
  return [
    founding,
    ...table.entries.map((entry) => encode("entry", entry)),
    JSON.stringify({ seats: [{ id: player.seat, name: "Ann" }] }),
  ];
}
