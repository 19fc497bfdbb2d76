import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";

const patienceMs = 30_000;

export async function until(condition: () => boolean, failure: string): Promise<void> {
  const deadline = performance.now() + patienceMs;
  while (!condition()) {
    if (performance.now() > deadline) throw new Error(failure);
    await sleep(5);
  }
}

/** Makes many things, a few at a time. After a failure it starts no more, and throws once those under way are done. */
export async function makeMany<T>(count: number, make: (index: number) => Promise<T>): Promise<T[]> {
  const failures: unknown[] = [];
  const made = await pLimit(8).map(Array(count).keys(), async (index) => {
    try {
      return failures.length === 0 ? [await make(index)] : [];
    } catch (error) {
      failures.push(error);
      return [];
    }
  });
  if (failures.length > 0) throw failures[0];
  return made.flat();
}
