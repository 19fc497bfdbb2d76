import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { type ArchiveKind, pack } from "../archive/container.ts";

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
