import { tooManyCombatants } from "@affray/shared/commands/combatants";
import type { Ruleset } from "@affray/shared/engine/ruleset";
import { base64Of, type Library, notesOnSkipped, readLibrary } from "@affray/shared/forms/library";
import { limits } from "@affray/shared/limits";
import { concerning, isRefusal, type Refusal } from "@affray/shared/refusal";
import { type StorableImage, storablePicture } from "../images/image-store.ts";
import { textBytesOf, tooMuchText } from "./roster-limits.ts";
import { readSpreadsheet, type Spreadsheet } from "./spreadsheet.ts";
import { checkLetters, looksLikeJson, parseJson, textOf } from "./text.ts";

/** A library's `pictures` are by their data URLs. */
export type RosterFile =
  { spreadsheet: Spreadsheet } | { library: Library; pictures: Map<string, StorableImage>; notes: string[] };

/** A file can hold hundreds of pictures, so each has to be quick to read. */
const libraryPicturePixels = 2_000_000;

export async function readRosterFile(
  bytes: Uint8Array,
  game: Pick<Ruleset, "id" | "name">,
): Promise<RosterFile | Refusal> {
  const text = textOf(bytes);
  if (!looksLikeJson(text)) {
    const spreadsheet = readSpreadsheet(text);
    return isRefusal(spreadsheet) ? spreadsheet : (checkLetters(text) ?? { spreadsheet });
  }
  const parsed = parseJson(text);
  const read = isRefusal(parsed) ? parsed : readLibrary(parsed.json, game);
  if (isRefusal(read)) return read;
  const { library, notes } = read;
  if (library.creatures.length > limits.combatants) return tooManyCombatants;
  if (textBytesOf(library.creatures) > limits.rosterTextBytes) return tooMuchText;
  const pictures = new Map<string, StorableImage>();
  const skipped: Refusal[] = [];
  for (const { name, picture } of library.creatures) {
    if (picture === undefined || pictures.has(picture)) continue;
    const kept = await storablePicture(Buffer.from(base64Of(picture), "base64"), libraryPicturePixels);
    if (isRefusal(kept)) skipped.push(concerning(`${name}'s picture`, kept));
    else pictures.set(picture, kept);
  }
  return { library, pictures, notes: [...notes, ...notesOnSkipped(skipped)] };
}
