import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { Refused } from "@affray/shared/refusal";
import { rulesets } from "@affray/shared/rulesets/index";
import { type ArchiveKind, pack } from "../files/archive/container.ts";
import { readExport } from "../files/archive/export-file.ts";
import type { NewEntry } from "../store/store.ts";

/** An archive's lines as values, without its header and its checksum. */
export function linesIn(file: Uint8Array) {
  return gunzipSync(file)
    .toString()
    .trimEnd()
    .split("\n")
    .slice(1, -1)
    .map((line) => JSON.parse(line));
}

/** An archive of these lines whose checksum is right. */
export function sealed(lines: unknown[], kind: ArchiveKind = "table"): Promise<Buffer> {
  return buffer(
    pack(
      kind,
      lines.map((line) => JSON.stringify(line)),
    ),
  );
}

/** What an import would store of a small export. */
export async function parseExport(file: Uint8Array, mostBytes = 2 ** 28) {
  const table = { ruleset: "", entries: [] as NewEntry[], snapshot: "" };
  try {
    for await (const part of readExport(Readable.from([file]), rulesets, mostBytes)) {
      if ("ruleset" in part) table.ruleset = part.ruleset;
      if ("entries" in part) table.entries.push(...part.entries);
      if ("snapshot" in part) table.snapshot = part.snapshot.document;
    }
    return table;
  } catch (error) {
    if (error instanceof Refused) return error.refusal;
    throw error;
  }
}
