import { limits } from "@affray/shared/limits";
import { type Refusal, refuse } from "@affray/shared/refusal";
import { legacyHookDecode } from "@exodus/bytes/encoding.js";

/** UTF-8, unless a byte order mark says UTF-16. */
export function textOf(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, "utf-8");
}

/** A file in a regional code page does not say which, and a guess would garble names without telling. */
export function checkLetters(text: string, choice = "CSV UTF-8"): Refusal | undefined {
  const line = text.split(/\r\n?|\n/).findIndex((each) => each.includes("\uFFFD")) + 1;
  if (line === 0) return undefined;
  return refuse(
    "invalid",
    `Line ${line} has a letter that is not in the UTF-8 encoding. Save the file again as "${choice}".`,
  );
}

/** Nothing else that Affray writes or reads is gzipped. */
export function checkNotAnExport(bytes: Uint8Array): Refusal | undefined {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return undefined;
  return refuse(
    "invalid",
    "That file is packed, like the export of a whole table. An export goes to Import a table, on the front page.",
  );
}

/** Also inside a Markdown fence or under a comment, so that it is refused as faulty JSON. */
export function looksLikeJson(text: string): boolean {
  return /^\s*(\{|\[\s*([{\]]|\/[/*])|(```|\/[/*])[\s\S]{0,2000}?\{\s*["/])/.test(text);
}

/** Parsed, a file of nothing but tiny values takes many times its size in memory. */
export function checkValueCount(
  text: string,
  startOfValue: RegExp,
  most: number = limits.uploadValues,
): Refusal | undefined {
  let count = 0;
  for (const _ of text.matchAll(startOfValue)) {
    if (++count > most) {
      return refuse("too-large", `A file may hold at most ${most.toLocaleString("en")} values.`);
    }
  }
  return undefined;
}

/** The value comes wrapped, since the file's own JSON could look like a refusal. */
export function parseJson(text: string, mostValues?: number): { json: unknown } | Refusal {
  const tooMany = checkValueCount(text, /[,[{]/g, mostValues);
  if (tooMany) return tooMany;
  try {
    return { json: JSON.parse(text) };
  } catch (error) {
    const position = /position (\d+)/.exec(String(error))?.[1];
    const line = position && text.slice(0, Number(position)).replace(/[^\n]+/g, "").length + 1;
    return refuse(
      "invalid",
      `The file is not valid JSON${line ? ` at line ${line}` : ""}. It may be damaged or cut short.`,
    );
  }
}
