import type { Readable } from "node:stream";
import { libraryFileOf, librarySchema, readLibrary } from "@affray/shared/forms/library";
import { limits } from "@affray/shared/limits";
import { isRefusal } from "@affray/shared/refusal";
import { type DocumentKind, formatVersion, isKnownFormat, migrate } from "@affray/shared/state/migrations";
import { encode } from "../../store/documents.ts";
import type { NewEntry, StateAt, StoredImage } from "../../store/store.ts";
import { type ArchiveKind, damaged, type Line, newer, shaped, unpack } from "./container.ts";
import { ImportValidator } from "./import-validator.ts";
import { imagePartSchema } from "./stored-shapes.ts";

/** A room comes as its founding, then batches of entries, its library and its images, then the line that closes it. */
export type Part =
  | { ruleset: string; founding: StateAt }
  | { entries: NewEntry[] }
  | { library: string }
  | { image: StoredImage }
  /** What only the ruleset can judge, of the parts before and after it. */
  | { kits: string[] }
  /** `closing` has its seats in an export, and its id and access in a backup. */
  | { snapshot: StateAt; closing: Line["value"] };

/** Small enough that storing one holds up no other table. */
const batch = { entries: 500, characters: 500_000 };

/**
 * Checks an archive and gives it part by part, holding one room's state and one part at a time. It throws `Refused`.
 * The checksum comes last, so nothing may be published until the last part has been given.
 */
export async function* readArchive(source: Readable, kind: ArchiveKind, mostBytes = Infinity): AsyncGenerator<Part> {
  let past: ImportValidator | undefined;
  let entries: NewEntry[] = [];
  let characters = 0;
  let image: { id: string; parts: Buffer[]; size: number } | undefined;

  function* flush(): Generator<Part> {
    const kits = past?.takeKits() ?? [];
    if (kits.length > 0) yield { kits };
    if (entries.length > 0) yield { entries };
    if (image) yield { image: { id: image.id, bytes: Buffer.concat(image.parts) } };
    [entries, characters, image] = [[], 0, undefined];
  }

  for await (const { text, value } of unpack(source, kind, mostBytes)) {
    if (!past) {
      past = new ImportValidator(documentIn(value, "founding"));
      yield { ruleset: past.ruleset, founding: { seq: past.seq, document: text } };
    } else if ("entry" in value) {
      entries.push(past.takeIn(documentIn(value, "entry"), text));
      characters += text.length;
      if (entries.length >= batch.entries || characters >= batch.characters) yield* flush();
    } else if ("library" in value) {
      yield* flush();
      yield { library: checkedLibrary(documentIn(value, "library"), text, past.ruleset) };
    } else if ("image" in value) {
      const { id, part } = shaped(imagePartSchema, value.image, "an image");
      if (image?.id !== id) yield* flush();
      const bytes = Buffer.from(part, "base64");
      image ??= { id, parts: [], size: 0 };
      image.parts.push(bytes);
      image.size += bytes.length;
      if (image.size > limits.mapBytes) throw damaged(`the image ${id} is larger than any that a table can hold`);
    } else {
      yield* flush();
      yield { snapshot: { seq: past.seq, document: past.snapshot }, closing: value };
      past = undefined;
    }
  }
  if (past) throw damaged("a table in it has no end");
}

function checkedLibrary(document: unknown, text: string, game: string): string {
  if (Buffer.byteLength(text) > limits.libraryBytes)
    throw damaged("its library is larger than any that a table can hold");
  const { revision, ...lists } = shaped(librarySchema.pick({ revision: true }).loose(), document, "the library");
  const read = readLibrary({ ...libraryFileOf(game, {}), ...lists }, { id: game, name: game });
  const [fault] = isRefusal(read) ? [read.error.message] : read.notes;
  if (isRefusal(read) || fault) throw damaged(`in the library, ${fault?.replace(/^Skipped /, "")}`);
  return encode("library", { revision, ...read.library });
}

function documentIn({ format, ...line }: Line["value"], kind: DocumentKind): unknown {
  if (isKnownFormat(format)) return migrate(kind, format, line[kind]);
  throw typeof format === "number" && format > formatVersion
    ? newer(format, formatVersion)
    : damaged("a line has no format");
}
