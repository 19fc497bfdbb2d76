import { expect, onTestFinished, test } from "vitest";
import { startCluster } from "../testing/cluster.ts";
import { newRoom } from "../testing/rooms.ts";

test("JSON is compressed for those who ask, by the owner and through a peer, and streams and files are not", async () => {
  const cluster = await startCluster();
  onTestFinished(() => cluster.stop());
  const room = await newRoom(cluster.servers[0].url);
  const { text } = await room.play({ type: "chat", text: "All work and no play. ".repeat(90) });
  for (const { url } of cluster.servers) {
    const get = (path, encoding = "gzip") =>
      fetch(`${url}/api/rooms/${room.id}${path}`, {
        headers: { authorization: `Bearer ${room.tokens.gm}`, "accept-encoding": encoding },
      });
    const log = await get("/log");
    expect([log.headers.get("content-encoding"), (await log.json()).entries[0].text]).toEqual(["gzip", text]);
    for (const plain of [await get("/log", "identity"), await get("/events"), await get("/export")]) {
      expect([plain.status, plain.headers.get("content-encoding")]).toEqual([200, null]);
      await plain.body.cancel();
    }
  }
});
