import { Readable } from "node:stream";
import type { Ruleset } from "@affray/shared/encounter/ruleset";
import type { Refusal } from "@affray/shared/refusal";
import { damaged, shaped } from "./container.ts";
import { checkKit } from "./kits.ts";
import { type ArchivedRoom, readArchive } from "./reader.ts";
import { seatsSchema } from "./stored-shapes.ts";

export interface ExportedTable extends Omit<ArchivedRoom, "closing"> {
  seats: { id: string; name: string }[];
}

/** If its ruleset is not among `rulesets`, the table's `kits` are left for the caller to check. */
export async function parseExport(file: Uint8Array, rulesets: readonly Ruleset[]): Promise<ExportedTable | Refusal> {
  const tables: ExportedTable[] = [];
  const refusal = await readArchive(Readable.from([file]), {
    kind: "table",
    onRoom({ closing, ...room }) {
      if (tables.length > 0) throw damaged("it holds more than one table");
      tables.push({ ...room, seats: shaped(seatsSchema, closing.seats, "the seats") });
    },
  });
  const [table] = tables;
  if (refusal || !table) return refusal ?? damaged("it holds no table").refusal;
  const ruleset = rulesets.find(({ id }) => id === table.ruleset);
  if (!ruleset) return table;
  return table.kits.map((kit) => checkKit(ruleset, kit)).find(Boolean) ?? { ...table, kits: [] };
}
