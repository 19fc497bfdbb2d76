import { createHash } from "node:crypto";
import { pipeline, Readable } from "node:stream";
import { createGunzip, createGzip } from "node:zlib";
import { limits } from "@affray/shared/limits";
import { isShallow } from "@affray/shared/protocol/plain-json";
import { isRefusal, type Refusal, Refused, refuse } from "@affray/shared/refusal";
import { validate } from "@affray/shared/validation";
import { z } from "zod";
import { heaviest, isTooHeavy } from "../../store/weight.ts";

// An archive is gzipped lines of JSON: a header, the contents, and the SHA-256 of all that came before.
// Whatever stops its reading is thrown as `Refused`.

export const archiveVersion = 1;

export type ArchiveKind = "table" | "backup";

const headerSchema = z.object({ affray: z.enum(["table", "backup"]), version: z.int().min(1) });
const deepestNesting = 64;
const newline = 0x0a;

const otherKind = {
  table: "That file is a backup of a whole server. Its operator restores it with affray restore.",
  backup: "That file is the export of one table. Import it on the front page.",
};
export const foreign = refuse(
  "invalid",
  "That is not a file that Affray wrote, or something has been added at its start.",
);

const tooHeavy = refuse("too-large", `One entry of an imported file may hold at most ${heaviest}.`);

export function tooLargeFile(mostBytes: number): Refusal {
  const most = `${Math.floor(mostBytes / 2 ** 20).toLocaleString("en")} MB`;
  return refuse("too-large", `An imported file may unpack to at most ${most} on this server (AFFRAY_ROOM_STORAGE_MB).`);
}

export function damaged(reason: string): Refused {
  return new Refused(refuse("invalid", `The file is damaged: ${reason.replace(/\.$/, "")}.`));
}

/** `where` names the part of the file for the message. */
export function shaped<T>(schema: z.ZodType<T>, value: unknown, where: string): T {
  const result = validate(schema, value);
  if (isRefusal(result)) throw damaged(`in ${where}, ${result.error.message.replace(/^The input/, "the whole")}`);
  return result;
}

/** If `contents` fails, so does the stream, and what it wrote lacks a checksum. */
export function pack(kind: ArchiveKind, contents: AsyncIterable<string> | Iterable<string>): Readable {
  async function* sealed(): AsyncGenerator<string> {
    const hash = createHash("sha256");
    const counted = (text: string): string => {
      hash.update(text);
      return text;
    };
    yield counted(`${JSON.stringify({ affray: kind, version: archiveVersion })}\n`);
    for await (const lines of contents) yield counted(`${lines}\n`);
    yield `${JSON.stringify({ sha256: hash.digest("hex") })}\n`;
  }
  return pipeline(Readable.from(sealed(), { objectMode: false }), createGzip(), () => {});
}

export interface Line {
  text: string;
  value: Record<string, unknown>;
}

/** The lines between the header and the checksum. None of them can be trusted until the last has been given. */
export async function* unpack(source: Readable, kind: ArchiveKind, mostBytes: number): AsyncGenerator<Line> {
  const hash = createHash("sha256");
  let [number, isSealed] = [0, false];
  // Anyone may send an export, whereas a backup is the operator's own.
  const isLimited = kind === "table";
  for await (const bytes of linesOf(inflate(source, mostBytes), isLimited ? limits.importLineBytes : Infinity)) {
    if (isSealed) throw damaged("something follows its checksum");
    const text = bytes.toString("utf8");
    if (isLimited && isTooHeavy(text)) throw new Refused(tooHeavy);
    const value = objectIn(text);
    if (++number === 1) checkHeader(value, kind);
    else if (!value) throw damaged(`line ${number} cannot be read`);
    else if (!("sha256" in value)) yield { text, value };
    else if (value.sha256 === hash.copy().digest("hex")) isSealed = true;
    else throw damaged("its checksum does not match its contents");
    hash.update(bytes).update("\n");
  }
  if (!isSealed) throw number === 0 ? new Refused(foreign) : damaged("it is cut short");
}

function checkHeader(value: unknown, kind: ArchiveKind): void {
  const header = headerSchema.safeParse(value).data;
  if (!header) throw new Refused(foreign);
  if (header.affray !== kind) throw new Refused(refuse("invalid", otherKind[kind]));
  if (header.version !== archiveVersion) throw newer(header.version, archiveVersion);
}

export function newer(found: number, known: number): Refused {
  const versions = `its format is ${found}, and this server reads ${known}`;
  return new Refused(refuse("invalid", `A newer version of Affray wrote that file: ${versions}. Update the server.`));
}

async function* inflate(source: Readable, mostBytes: number): AsyncGenerator<Buffer> {
  let size = 0;
  try {
    for await (const chunk of pipeline(source, createGunzip({ chunkSize: 2 ** 18 }), () => {})) {
      size += chunk.length;
      if (size > mostBytes) throw new Refused(tooLargeFile(mostBytes));
      yield chunk;
    }
  } catch (error) {
    if (!(error instanceof Error && "code" in error && String(error.code).startsWith("Z_"))) throw error;
    if (size === 0 && error.message === "incorrect header check") throw new Refused(foreign);
    throw damaged(error.code === "Z_BUF_ERROR" ? "it is cut short" : `it does not unpack (${error.message})`);
  }
}

/** Not `readline`, which also breaks at the U+2028 that JSON leaves in text. */
async function* linesOf(chunks: AsyncIterable<Buffer>, longest: number): AsyncGenerator<Buffer> {
  const begun: Buffer[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    let start = 0;
    for (let end = chunk.indexOf(newline); end !== -1; end = chunk.indexOf(newline, start)) {
      yield Buffer.concat([...begun.splice(0), chunk.subarray(start, end)]);
      start = end + 1;
    }
    if (start < chunk.length) begun.push(chunk.subarray(start));
    length = start > 0 ? chunk.length - start : length + chunk.length;
    if (length > longest) throw new Refused(tooHeavy);
  }
  if (begun.length > 0) yield Buffer.concat(begun);
}

function objectIn(text: string): Record<string, unknown> | undefined {
  try {
    const value = JSON.parse(text);
    return value?.constructor === Object && isShallow(value, deepestNesting) ? value : undefined;
  } catch {
    return undefined;
  }
}
