import { limits } from "@affray/shared/limits";

const { importLineBytes: bytes, importLineValues: values } = limits;

export const heaviest = `${bytes / 2 ** 20} MB and ${values.toLocaleString("en")} values`;

/**
 * A room parses its documents on the main thread, so each must be cheap alone. Commas and brackets count its values.
 * What a table stores and what an import brings are held to the one rule, so that every export can be imported.
 */
export function isTooHeavy(document: string): boolean {
  if (document.length <= values) return false;
  if (Buffer.byteLength(document) > bytes) return true;
  let count = 0;
  for (const character of document) if (character === "," || character === "[" || character === "{") count++;
  return count > values;
}
