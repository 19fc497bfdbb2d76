import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";

/** On a fresh clone Vitest starts with the largest files, and the load tests, small but slow, would end the run alone. */
class LoadTestsFirst extends BaseSequencer {
  async sort(files) {
    const rank = ({ moduleId }) => (moduleId.includes("/loadtest/") ? 0 : 1);
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

export default defineConfig({
  test: {
    globalSetup: "scripts/test-scratch.mjs",
    // Many tests mostly wait, for leases and processes, so three at a time pay even on two cores.
    maxWorkers: 3,
    sequence: { sequencer: LoadTestsFirst },
    // Importing costs more than most files' tests, so files share their modules. Each puts back what it fakes.
    isolate: false,
    setupFiles: "scripts/test-leaks.mjs",
    include: ["{shared,server,client,loadtest,scripts,examples}/**/*.test.{ts,mjs}"],
    // Only there to end a hung test: browser and process tests are slow on a busy machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000, interval: 20 }, requireAssertions: true },
  },
});
