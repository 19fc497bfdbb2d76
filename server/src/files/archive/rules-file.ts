import type { Readable } from "node:stream";
import type { Values } from "@affray/shared/forms/fields";
import { isDataUrl, readRules } from "@affray/shared/forms/library";
import { limits } from "@affray/shared/limits";
import { iconIn } from "@affray/shared/protocol/icons";
import { granted, Refused, refuse } from "@affray/shared/refusal";
import { libraryDocumentOf } from "../../rooms/library.ts";
import type { StoredImage } from "../../store/store.ts";
import { looksLikeJson, parseJson, textOf } from "../imports/text.ts";
import { damaged, foreign } from "./container.ts";

/** The settings are left for the game to judge. They come first, so that a refusal need not wait for the pictures. */
export type RulesPart =
  { ruleset: string; settings: Values } | { image: StoredImage } | { library: string } | { end: true };

const tooLarge = refuse("too-large", `A rules file may be at most ${limits.libraryFileBytes / 2 ** 20} MB.`);

/** A bracket, white space, or the start of a byte order mark. */
export function mayStartJson(byte: number): boolean {
  return /[{[\s\xef\xfe\xff]/.test(String.fromCharCode(byte));
}

/** The parts of a new table. It throws `Refused`, for a damaged entry too, since a table is made whole or not at all. */
export async function* readRulesFile(file: Readable): AsyncGenerator<RulesPart> {
  const text = textOf(await bytesOf(file));
  if (!looksLikeJson(text)) throw new Refused(foreign);
  // As many values as a stored library may have, so that whatever a table saves can be read.
  const { ruleset, settings, ...read } = granted(readRules(granted(parseJson(text, limits.importLineValues)).json));
  checkNothingSkipped(read.notes);
  const lost = read.library.creatures.find(({ picture }) => picture && !isDataUrl(picture) && !iconIn(picture));
  if (lost) throw damaged(`${lost.name}'s picture is not in it`);
  yield { ruleset, settings };

  // Loaded only now, since an export is read without the decoder.
  const { withPicturesApart } = await import("../imports/library-file.ts");
  const { library, pictures, notes } = await withPicturesApart(read);
  checkNothingSkipped(notes);
  yield { library: granted(libraryDocumentOf({ ...library, revision: 1 })) };
  for (const image of pictures) yield { image };
  yield { end: true };
}

function checkNothingSkipped([note]: readonly string[]): void {
  if (note) throw damaged(note.replace(/^Skipped /, ""));
}

async function bytesOf(file: Readable): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of file) {
    size += chunk.length;
    if (size > limits.libraryFileBytes) throw new Refused(tooLarge);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
