import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Vitest ends its workers with a signal, so they cannot clear up. All their temporary files go in one folder. */
export default function setUp() {
  const folder = mkdtempSync(join(tmpdir(), "affray-tests-"));
  process.env.TMPDIR = folder;
  return () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
