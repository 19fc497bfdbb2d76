import type { Readable } from "node:stream";
import type { Ruleset } from "@affray/shared/engine/ruleset";
import { granted } from "@affray/shared/refusal";
import { damaged, shaped } from "./container.ts";
import { checkKit } from "./kits.ts";
import { type Part, readArchive } from "./reader.ts";
import { exportedAccessSchema } from "./stored-shapes.ts";

/** The parts of an exported table. If its ruleset is not among `rulesets`, its kits are left for the caller to check. */
export async function* readExport(
  file: Readable,
  rulesets: readonly Ruleset[],
  mostBytes: number,
): AsyncGenerator<Part> {
  let ruleset: Ruleset | undefined;
  let end: Part | undefined;
  for await (const part of readArchive(file, "table", mostBytes)) {
    if (end) throw damaged("it holds more than one table");
    if ("ruleset" in part) ruleset = rulesets.find(({ id }) => id === part.ruleset);
    if ("closing" in part) end = { ...part, closing: shaped(exportedAccessSchema, part.closing, "the seats") };
    else if ("kits" in part && ruleset) for (const kit of part.kits) granted(checkKit(ruleset, kit));
    else yield part;
  }
  if (!end) throw damaged("it holds no table");
  // Held back until the checksum has passed.
  yield end;
}
