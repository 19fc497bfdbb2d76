import { statSync } from "node:fs";
import { join } from "node:path";
import { createRoom } from "@affray/client/connection/http-api";
import { call } from "@affray/client/connection/transfer";
import { limits } from "@affray/shared/limits";
import { expect, onTestFinished, test } from "vitest";
import { startCluster } from "../testing/cluster.ts";
import { connect, granted, newRoom } from "../testing/rooms.ts";
import { ServerProcess } from "../testing/servers.ts";

async function operated(env = {}) {
  const server = await ServerProcess.start({ env: { PATH: "", ...env } });
  onTestFinished(() => server.stop());
  const key = server.operatorLink.split("#key=")[1];
  return { server, key, operator: (method, path) => call(`${server.url}/api/operator/${path}`, method, key) };
}

const codeOf = async (pending) => (await pending).error?.code;

test("the key outlasts a restart, is printed once a start, and is not the key for making tables", async () => {
  const { server, key, operator } = await operated({ AFFRAY_LOG: "debug", AFFRAY_CREATE_KEY: "for-friends" });
  await server.restart();
  expect(await operator("GET", "tables")).toEqual({ tables: [], next: null });
  const { id } = await granted(createRoom(server.url, { ruleset: "wawn" }, key));
  for (const token of [undefined, "for-friends"]) {
    const link = call(`${server.url}/api/operator/tables/${id}/link`, "POST", token);
    expect(await codeOf(link)).toBe("unauthorized");
  }
  expect(await codeOf(operator("POST", "tables/nowhere/link"))).toBe("not-found");
  await server.stop("SIGTERM");
  expect(server.output.split(key)).toHaveLength(3);
  expect(statSync(join(server.env.AFFRAY_DATA, "operator-key")).mode & 0o077).toBe(0);
});

test("the list has every table, as it now stands, and disturbs no game", async () => {
  const { server, operator } = await operated();
  const room = await newRoom(server.url, { sample: true });
  await Promise.all(Array.from({ length: limits.tablePage }, () => newRoom(server.url)));
  const ann = await connect((await room.seat("Ann")).link);
  const statuses = [];
  ann.on("status", (status) => statuses.push(status));
  const { time } = await room.play({ type: "settings", name: "Renamed" });
  const first = await operator("GET", "tables");
  const second = await operator("GET", `tables?after=${first.next}`);
  const tables = [...first.tables, ...second.tables];
  expect([new Set(tables.map(({ id }) => id)).size, second.next]).toEqual([limits.tablePage + 1, null]);
  const { used } = await call(`${room.gm.url}/storage`, "GET", room.gm.token);
  expect(tables).toContainEqual({
    id: room.id,
    name: "Renamed",
    ruleset: "crimson-blues",
    players: ["Ann"],
    bytes: used,
    playedAt: time,
  });
  await room.play({ type: "chat", text: "Still there?" });
  await expect.poll(() => JSON.stringify(ann.entries)).toContain("Still there?");
  expect(statuses).toEqual([]);
});

test("opening a table as GM stops no link, and replacing a link stops it for both GMs", async () => {
  const { server, operator } = await operated();
  const room = await newRoom(server.url);
  const ann = await room.seat("Ann");
  const open = () => granted(operator("POST", `tables/${room.id}/link`));
  const { tokens } = await open();
  expect((await open()).tokens).toEqual(tokens);
  await server.restart();
  const second = room.apiFor(tokens.gm);
  const work = (...each) =>
    Promise.all(each.map(async (token) => (await codeOf(room.apiFor(token).state())) !== "unauthorized"));
  expect(await work(...Object.values(room.tokens), ann.token, ...Object.values(tokens))).not.toContain(false);
  await granted(second.setInvitations(false));
  await granted(second.createSeat("Bo"));

  for (const [replacer, other] of [
    [room.gm, second],
    [second, room.gm],
  ]) {
    const old = await Promise.all([replacer.sharing(), other.sharing()]);
    await granted(replacer.replaceLink("invite"));
    const fresh = await Promise.all([replacer.sharing(), other.sharing()]);
    expect(await work(...old.map((each) => each.tokens.invite))).toEqual([false, false]);
    expect(await work(...old.map((each) => each.tokens.spectator))).toEqual([true, true]);
    expect(await work(...fresh.map((each) => each.tokens.invite))).toEqual([true, true]);
  }

  await granted(room.gm.replaceLink("gm"));
  const reopened = (await open()).tokens;
  expect(await work(tokens.gm, tokens.spectator, reopened.gm, ann.token)).toEqual([false, false, true, true]);
});

test("in a cluster the key is given, is not printed, and opens a table by any process", async () => {
  const key = "k".repeat(32);
  const cluster = await startCluster(2, () => ({ PATH: "", AFFRAY_OPERATOR_KEY: key }));
  onTestFinished(() => cluster.stop());
  const room = await newRoom(cluster.servers[0].url);
  await room.play({ type: "chat", text: "Hello" });
  for (const { url, output } of cluster.servers) {
    expect((await call(`${url}/api/operator/tables`, "GET", key)).tables).toMatchObject([{ id: room.id }]);
    const { tokens } = await granted(call(`${url}/api/operator/tables/${room.id}/link`, "POST", key));
    expect((await granted(room.apiFor(tokens.gm).join())).member).toEqual({ role: "gm" });
    expect(await codeOf(call(`${url}/api/operator/tunnel`, "PUT", key, { on: true }))).toBe("conflict");
    expect(output).not.toContain(key);
  }
});
