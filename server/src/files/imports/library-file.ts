import { base64Of, type Contents, isDataUrl, notesOnSkipped, readLibrary } from "@affray/shared/forms/library";
import { limits } from "@affray/shared/limits";
import { concerning, isRefusal, type Refusal } from "@affray/shared/refusal";
import type { StoredImage } from "../../store/store.ts";
import { pictureSide } from "../images/decoder.ts";
import { idOf } from "../images/image-id.ts";
import { storablePicture } from "../images/image-store.ts";
import { type Destination, isFromFoundry, readFoundryFile } from "./foundry/foundry-file.ts";
import { checkLetters, checkNotAnExport, parseJson, textOf } from "./text.ts";

/** Each creature's picture is an id: of one of `pictures`, or else just as the file named it. */
export interface LibraryFile {
  library: Contents;
  pictures: StoredImage[];
  notes: string[];
}

/** A file can hold hundreds of pictures, so each has to be quick to read. */
const mostPixels = 2_000_000;

export function parseLibrary(
  text: string,
  table: Destination,
  mostValues?: number,
): Omit<LibraryFile, "pictures"> | Refusal {
  const parsed = parseJson(text, mostValues);
  if (isRefusal(parsed)) return parsed;
  if (!isFromFoundry(parsed.json)) return readLibrary(parsed.json, table);
  return checkLetters(text, "UTF-8") ?? readFoundryFile(parsed.json, table);
}

export async function readLibraryFile(bytes: Uint8Array, table: Destination): Promise<LibraryFile | Refusal> {
  // As many values as a stored library may have, so that whatever a table saves can be read.
  const read = checkNotAnExport(bytes) ?? parseLibrary(textOf(bytes), table, limits.importLineValues);
  return isRefusal(read) ? read : withPicturesApart(read);
}

export async function withPicturesApart({ library, notes }: Omit<LibraryFile, "pictures">): Promise<LibraryFile> {
  const pictures = new Map<string, StoredImage>();
  const skipped: Refusal[] = [];
  const creatures: Contents["creatures"] = [];
  for (const { picture, ...creature } of library.creatures) {
    if (picture === undefined || !isDataUrl(picture)) {
      creatures.push({ ...creature, ...(picture && { picture }) });
      continue;
    }
    const image = pictures.get(picture) ?? (await imageIn(picture));
    if (isRefusal(image)) skipped.push(concerning(`${creature.name}'s picture`, image));
    else pictures.set(picture, image);
    creatures.push(isRefusal(image) ? creature : { ...creature, picture: image.id });
  }
  return {
    library: { ...library, creatures },
    pictures: [...pictures.values()],
    notes: [...notes, ...notesOnSkipped(skipped)],
  };
}

/** One that is already as a table keeps it stays as it is, so that a saved library loads as the very same. */
async function imageIn(dataUrl: string): Promise<StoredImage | Refusal> {
  const given = Buffer.from(base64Of(dataUrl), "base64");
  const read = await storablePicture(given, mostPixels);
  if (isRefusal(read)) return read;
  const isKeptForm = dataUrl.startsWith("data:image/webp") && read.width === pictureSide && read.height === pictureSide;
  const bytes = isKeptForm ? new Uint8Array(given) : read.bytes;
  return { id: idOf("picture", bytes), bytes };
}
