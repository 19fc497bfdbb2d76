import { expect, test } from "vitest";
import { moveFullTables } from "./storage.ts";

test.each(["SQLite", "Redis"])("tables that are full of maps and of log move whole on %s", async (store) => {
  const { figures, notes } = await moveFullTables({ store, capMb: 3, scenes: 4, mapMb: 0.6 });
  expect(figures.map(({ step }) => step).join()).toBe("export,import,delete,export,import,delete");
  for (const { peakMb } of figures) expect(peakMb).toSatisfy((mb) => mb > 50 && mb < 512);
  expect(notes).toEqual([expect.stringMatching(/^maps: 2\.\d+ MB/), expect.stringMatching(/^log: (2\.9\d|3)/)]);
});
