import type { Readable } from "node:stream";
import { type DocumentKind, formatVersion, isKnownFormat, migrate } from "@affray/shared/encounter/migrations";
import { type Refusal, Refused } from "@affray/shared/refusal";
import type { NewStoredRoom } from "../store/store.ts";
import { type ArchiveKind, damaged, type Line, newer, shaped, unpack } from "./container.ts";
import { Retelling } from "./retelling.ts";
import { imagePartSchema } from "./stored-shapes.ts";

export interface ArchivedRoom {
  ruleset: string;
  contents: Required<Omit<NewStoredRoom, "id" | "access">>;
  kits: string[];
  /** The line that ends it: its seats in an export, and its id and access in a backup. */
  closing: Line["value"];
}

export interface Reading {
  kind: ArchiveKind;
  /** The checksum comes last, so nothing may be kept until `readArchive` has passed the whole file. */
  onRoom(room: ArchivedRoom): Promise<void> | void;
}

export async function readArchive(source: Readable, { kind, onRoom }: Reading): Promise<Refusal | undefined> {
  let room: { founding: string; past: Retelling; images: Map<string, Buffer[]> } | undefined;
  try {
    for await (const { text, value } of unpack(source, kind)) {
      if (!room) room = { founding: text, past: new Retelling(documentIn(value, "founding")), images: new Map() };
      else if ("entry" in value) room.past.takeIn(documentIn(value, "entry"), text);
      else if ("image" in value) {
        const { id, part } = shaped(imagePartSchema, value.image, "an image");
        const parts = room.images.get(id) ?? [];
        room.images.set(id, parts);
        parts.push(Buffer.from(part, "base64"));
      } else {
        const { ruleset, entries, snapshot, kits } = room.past;
        const images = Array.from(room.images, ([id, parts]) => ({ id, bytes: Buffer.concat(parts) }));
        const contents = { founding: room.founding, entries, images, snapshot };
        await onRoom({ ruleset, contents, kits: [...kits], closing: value });
        room = undefined;
      }
    }
    return room && damaged("a table in it has no end").refusal;
  } catch (error) {
    if (error instanceof Refused) return error.refusal;
    throw error;
  }
}

function documentIn({ format, ...line }: Line["value"], kind: DocumentKind): unknown {
  if (isKnownFormat(format)) return migrate(kind, format, line[kind]);
  throw typeof format === "number" && format > formatVersion
    ? newer(format, formatVersion)
    : damaged("a line has no format");
}
