import { readdirSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { Program } from "../testing/programs.ts";
import { newRoom } from "../testing/rooms.ts";
import { ServerProcess, scratchFolder } from "../testing/servers.ts";

const unmergedIn = (folder) => readdirSync(folder).filter((file) => file.endsWith("-wal"));

test.each(["SIGINT", "SIGTERM", "SIGHUP"])("%s closes the store, leaving nothing in its WAL", async (signal) => {
  const server = await ServerProcess.start();
  onTestFinished(() => server.stop());
  await newRoom(server.url);
  expect(unmergedIn(server.env.AFFRAY_DATA)).toHaveLength(1);
  expect(await server.stop(signal)).toEqual([0, null]);
  expect(unmergedIn(server.env.AFFRAY_DATA)).toEqual([]);
});

class NpmStart extends Program {
  folder = scratchFolder();
  async launch() {
    this.url = await this.run(
      "npm",
      ["start"],
      { PORT: "0", AFFRAY_DATA: this.folder },
      /(?<=is ready: )http:\/\/[^/\s]+/,
    );
  }
}

test("SIGTERM to npm start stops the server", async () => {
  const npm = new NpmStart();
  await npm.launch();
  await newRoom(npm.url);
  // This waits for all who hold npm's output open.
  await npm.stop("SIGTERM");
  await expect(fetch(npm.url)).rejects.toThrow();
  expect(unmergedIn(npm.folder)).toEqual([]);
});
