import { tooManyCombatants } from "@affray/shared/commands/combatants";
import { limits } from "@affray/shared/limits";
import { isRefusal, type Refusal } from "@affray/shared/refusal";
import type { Destination } from "./foundry/foundry-file.ts";
import { type LibraryFile, parseLibrary, withPicturesApart } from "./library-file.ts";
import { textBytesOf, tooMuchText } from "./roster-limits.ts";
import { readSpreadsheet, type Spreadsheet } from "./spreadsheet.ts";
import { checkLetters, checkNotAnExport, looksLikeJson, textOf } from "./text.ts";

export type RosterFile = { spreadsheet: Spreadsheet } | LibraryFile;

export async function readRosterFile(bytes: Uint8Array, table: Destination): Promise<RosterFile | Refusal> {
  const misplaced = checkNotAnExport(bytes);
  if (misplaced) return misplaced;
  const text = textOf(bytes);
  if (!looksLikeJson(text)) {
    const spreadsheet = readSpreadsheet(text);
    return isRefusal(spreadsheet) ? spreadsheet : (checkLetters(text) ?? { spreadsheet });
  }
  const read = parseLibrary(text, table);
  if (isRefusal(read)) return read;
  const { creatures } = read.library;
  if (creatures.length > limits.combatants) return tooManyCombatants;
  return textBytesOf(creatures) > limits.rosterTextBytes ? tooMuchText : withPicturesApart(read);
}
