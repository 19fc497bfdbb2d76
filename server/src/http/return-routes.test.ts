import { newToken } from "@affray/client/connection/http-api";
import { limits } from "@affray/shared/limits";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startTestServer } from "../testing/in-process.ts";
import { connect, granted, newRoom } from "../testing/rooms.ts";

let server;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.close());

const codeOf = async (pending) => (await pending).error?.code;

test("the GM lets one asker back in, and until then nobody has or learns anything", async () => {
  const room = await newRoom(server.url);
  const [ann, bo] = [await room.seat("Ann"), await room.seat("Bo")];
  const [gmSocket, boSocket] = [await connect(room.links.gm), await connect(bo.link)];
  expect((await room.invite.invitation()).players).toEqual(["Ann", "Bo"]);
  const [hers, strangers] = [newToken(), newToken()];
  const { code } = await granted(room.invite.askToReturn("Ann", hers));
  const other = await granted(room.invite.askToReturn("Ann", strangers));
  expect(await room.invite.askToReturn("Ann", hers)).toEqual({ state: "waiting", code });
  await expect
    .poll(() => gmSocket.attendance.returning)
    .toEqual([code, other.code].map((code) => ({ code, seat: ann.seat })));

  expect(await codeOf(room.apiFor(hers).state())).toBe("unauthorized");
  for (const api of [room.invite, bo, room.spectator])
    expect(await codeOf(api.answerReturn(code, true))).toBe("forbidden");
  await room.seat("Cy");
  await expect.poll(() => boSocket.attendance.seats).toHaveLength(3);
  for (const seen of [boSocket.attendance, await bo.attendance(), await room.spectator.attendance()])
    expect(seen).not.toHaveProperty("returning");

  expect(await granted(room.gm.answerReturn(code, true))).not.toHaveProperty("returning");
  expect(await room.invite.askToReturn("Ann", hers)).toEqual({ state: "admitted" });
  expect((await room.apiFor(hers).join()).member).toEqual({ role: "player", seat: ann.seat, name: "Ann" });
  expect(await codeOf(room.invite.askToReturn("Ann", strangers))).toBe("forbidden");
  expect(await codeOf(room.gm.answerReturn(other.code, true))).toBe("not-found");
  for (const token of [strangers, ann.token]) expect(await codeOf(room.apiFor(token).state())).toBe("unauthorized");
  await expect.poll(() => gmSocket.attendance.returning).toBeUndefined();
});

test("a closed invitation names nobody, and still takes a name as people type it", async () => {
  const room = await newRoom(server.url);
  const zoe = await room.seat("Zoë Lee");
  await room.gm.setInvitations(false);
  expect(JSON.stringify(await room.invite.invitation())).not.toContain("Lee");
  expect(await codeOf(room.invite.askToReturn("Sam", newToken()))).toBe("not-found");
  expect(await codeOf(room.invite.askToReturn("Zoë Lee", room.tokens.spectator))).toBe("conflict");
  const token = newToken();
  const { code } = await granted(room.invite.askToReturn(" zoe  lee", token));
  await granted(room.gm.answerReturn(code, false));
  expect(await codeOf(room.invite.askToReturn(" zoe  lee", token))).toBe("forbidden");
  const mistaken = newToken();
  const withdrawn = await granted(room.invite.askToReturn("Zoë Lee", mistaken));
  await granted(room.invite.withdrawReturn(mistaken));
  expect(await codeOf(room.gm.answerReturn(withdrawn.code, true))).toBe("not-found");
  await granted(zoe.state());
});

test("askers are few, and go with the invite that they came by or the seat that they want", async () => {
  const room = await newRoom(server.url);
  const [ann] = [await room.seat("Ann"), await room.seat("Bo")];
  await granted(room.invite.askToReturn("Bo", newToken()));
  for (let count = 1; count < limits.returnsPerAddress; count++)
    await granted(room.invite.askToReturn("Ann", newToken()));
  expect(await codeOf(room.invite.askToReturn("Ann", newToken()))).toBe("rate-limited");
  expect((await room.gm.removeSeat(ann.seat)).returning).toHaveLength(1);
  await room.gm.replaceLink("invite");
  expect(await room.gm.attendance()).not.toHaveProperty("returning");
});
