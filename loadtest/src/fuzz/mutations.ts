import { isValues } from "@affray/shared/forms/fields";
import type { Draw } from "../chaos/draw.ts";

const oddNumbers = [0, -0, -1, 1, 2, 0.5, 1e-9, 200, 301, 1_001, 65_536, 1e6, 2 ** 31, 2 ** 53, -1e9, 1e308];
const oddWords = [
  "",
  "__proto__",
  "constructor",
  "toString",
  "error",
  "gm",
  "NaN",
  "Infinity",
  "1e999",
  "9".repeat(400),
];
const oddMarks = [..."()[]{}|,;:/\\+-*.=\"'% \t\r\n\0–−×İß½²٣\u00A0\u200B\u2028\u202E\uFEFF\u0301😀", "\uD800"];

function times<T>(start: T, draw: Draw, step: (value: T) => T): T {
  let value = start;
  for (let left = draw.pick([1, 1, 1, 2, 3, 6]); left > 0; left--) value = step(value);
  return value;
}

function wordsOf(text: string): string[] {
  return text.match(/\d+|\p{L}+|./gsu) ?? [""];
}

/** Edits word by word, borrowing from `others`, so that much of the result still parses. */
export function mutateText(text: string, others: readonly string[], draw: Draw): string {
  return times(text, draw, (before) => {
    const [words, borrowed] = [wordsOf(before), wordsOf(draw.pick(others))];
    const [at, from] = [draw.number(0, words.length), draw.number(0, borrowed.length - 1)];
    const insert = draw.pick<() => string>([
      () => "",
      () => draw.pick(borrowed),
      () => borrowed.slice(from, from + draw.number(1, 12)).join(""),
      () => draw.pick(oddMarks).repeat(draw.pick([1, 1, 1, 2, 400])),
      () => String(draw.pick([...oddNumbers, ...oddWords])),
      () =>
        words
          .slice(at, at + draw.number(1, 8))
          .join("")
          .slice(0, 200)
          .repeat(draw.pick([2, 3, 10, 60, 2_000])),
    ])();
    words.splice(at, draw.pick([0, 0, 1, 1, 4]), insert);
    return words.join("").slice(0, 200_000);
  });
}

export function mutateBytes(bytes: Uint8Array, draw: Draw): Buffer {
  return times<Buffer>(Buffer.from(bytes), draw, (before) => {
    // Headers come first, and hold the sizes.
    const at = draw.number(0, draw.chance(50) ? Math.min(200, before.length) : before.length);
    const insert = Buffer.alloc(draw.pick([0, 1, 1, 2, 4]), draw.pick([0, 0x7f, 0xff, draw.number(0, 255)]));
    const dropped = draw.pick([insert.length, insert.length, insert.length, 0, 7, before.length]);
    return Buffer.concat([before.subarray(0, at), insert, before.subarray(at + dropped)]);
  });
}

/** Another value for the place of `value`, more often than not of the same type. */
export function oddValue(value: unknown, draw: Draw): unknown {
  if (draw.chance(70)) {
    if (typeof value === "number") return draw.pick([...oddNumbers, value + 1, value - 1]);
    if (typeof value === "boolean") return !value;
    if (typeof value === "string") return draw.chance(50) ? draw.pick(oddWords) : mutateText(value, [value], draw);
    if (Array.isArray(value) && value.length < 100)
      return draw.pick([
        [],
        value.slice(1),
        value.toReversed(),
        Array(draw.pick([2, 50]))
          .fill(value)
          .flat(),
      ]);
    if (isValues(value)) return { ...value, [draw.pick(oddWords)]: Object.values(value)[0] ?? 0 };
  }
  return draw.pick<() => unknown>([
    () => undefined,
    () => null,
    () => [value],
    () => ({}),
    () => draw.pick([...oddNumbers, ...oddWords]),
  ])();
}

export function mutateJson(json: unknown, draw: Draw): unknown {
  function within(value: unknown): unknown {
    const keys = typeof value === "object" && value ? Object.keys(value) : [];
    if (keys.length === 0 || draw.chance(10)) return oddValue(value, draw);
    const key = draw.pick(keys);
    if (Array.isArray(value)) return value.with(Number(key), within(value[Number(key)]));
    return isValues(value) ? { ...value, [key]: within(value[key]) } : value;
  }
  return times(json, draw, within) ?? null;
}
