import { tooManyCombatants } from "@affray/shared/commands/combatants";
import type { Ruleset } from "@affray/shared/engine/ruleset";
import { limits } from "@affray/shared/limits";
import { isRefusal, type Refusal } from "@affray/shared/refusal";
import { type LibraryFile, parseLibrary, withPicturesApart } from "./library-file.ts";
import { textBytesOf, tooMuchText } from "./roster-limits.ts";
import { readSpreadsheet, type Spreadsheet } from "./spreadsheet.ts";
import { checkLetters, checkNotAnExport, looksLikeJson, textOf } from "./text.ts";

export type RosterFile = { spreadsheet: Spreadsheet } | LibraryFile;

export async function readRosterFile(
  bytes: Uint8Array,
  game: Pick<Ruleset, "id" | "name">,
): Promise<RosterFile | Refusal> {
  const misplaced = checkNotAnExport(bytes);
  if (misplaced) return misplaced;
  const text = textOf(bytes);
  if (!looksLikeJson(text)) {
    const spreadsheet = readSpreadsheet(text);
    return isRefusal(spreadsheet) ? spreadsheet : (checkLetters(text) ?? { spreadsheet });
  }
  const read = parseLibrary(text, game);
  if (isRefusal(read)) return read;
  const { creatures } = read.library;
  if (creatures.length > limits.combatants) return tooManyCombatants;
  return textBytesOf(creatures) > limits.rosterTextBytes ? tooMuchText : withPicturesApart(read);
}
