function isNested(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

/**
 * Whether two values hold the same, in whatever order of keys. Libraries compare each object's `constructor`, which
 * here may be a key that a user chose, and a change that is found by mistake tells a viewer that something happened.
 */
export function isSameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!isNested(a) || !isNested(b)) return false;
  return Array.isArray(a) ? Array.isArray(b) && isSameList(a, b) : !Array.isArray(b) && isSameObject(a, b);
}

function isSameList(a: readonly unknown[], b: readonly unknown[]): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (!isSameJson(a[index], b[index])) return false;
  return true;
}

function isSameObject(a: Record<string, unknown>, b: Record<string, unknown>): boolean {
  const keys = Object.keys(b);
  let count = 0;
  for (const key in a) {
    const isInBoth = key === keys[count++] || Object.hasOwn(b, key);
    if (!isInBoth || !isSameJson(a[key], b[key])) return false;
  }
  return count === keys.length;
}

/** `JSON.parse` reads any depth, but writing or comparing it again would overflow the stack. */
export function isShallow(value: unknown, depth: number): boolean {
  if (!isNested(value)) return true;
  if (depth === 0) return false;
  if (Array.isArray(value)) return value.every((item) => isShallow(item, depth - 1));
  for (const key in value) if (!isShallow(value[key], depth - 1)) return false;
  return true;
}
