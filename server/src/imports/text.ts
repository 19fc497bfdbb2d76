import { isUtf8 } from "node:buffer";
import { limits } from "@affray/shared/limits";
import { type Refusal, refuse } from "@affray/shared/refusal";
import { legacyHookDecode } from "@exodus/bytes/encoding.js";

/** Excel's plain "CSV" is Windows-1252. A byte order mark overrides either encoding. */
export function textOf(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, isUtf8(bytes) ? "utf-8" : "windows-1252");
}

export function looksLikeJson(text: string): boolean {
  return /^\s*(\{|\[\s*[{\]])/.test(text);
}

/** Parsed, a file of nothing but tiny values takes many times its size in memory. */
export function checkValueCount(text: string, startOfValue: RegExp): Refusal | undefined {
  let count = 0;
  for (const _ of text.matchAll(startOfValue)) {
    if (++count > limits.uploadValues) {
      return refuse("too-large", `A file may hold at most ${limits.uploadValues.toLocaleString("en")} values.`);
    }
  }
  return undefined;
}

/** The value comes wrapped, since the file's own JSON could look like a refusal. */
export function parseJson(text: string): { json: unknown } | Refusal {
  const tooMany = checkValueCount(text, /[,[{]/g);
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
