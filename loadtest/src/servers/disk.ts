import { closeSync, fsyncSync, mkdtempSync, openSync, rmSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { median } from "../reports/statistics.ts";

const scratch = mkdtempSync(join(tmpdir(), "affray-bench-"));
process.once("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** It is deleted when the benchmark ends. */
export function newDataFolder(): string {
  return mkdtempSync(join(scratch, "data-"));
}

/** The median time of an fsync after a page is appended, on the disk that holds the servers' data. */
export function measureFsyncMs(): number {
  const file = openSync(join(newDataFolder(), "fsync"), "w");
  const times = Array.from({ length: 200 }, () => {
    writeSync(file, Buffer.alloc(4_096, 1));
    const start = performance.now();
    fsyncSync(file);
    return performance.now() - start;
  });
  closeSync(file);
  return median(times);
}
