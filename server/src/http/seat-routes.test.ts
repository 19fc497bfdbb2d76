import { limits } from "@affray/shared/limits";
import { revokedCloseCode } from "@affray/shared/protocol/calls";
import { Client } from "@colyseus/sdk";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { startTestServer } from "../testing/in-process.ts";
import { rawSocket } from "../testing/raw-socket.ts";
import { addOf, connect, granted, newRoom } from "../testing/rooms.ts";

let server;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.close());

const codeOf = async (pending) => (await pending).error?.code;

test("the GM recovers the links to share, and learns that only this machine can open them", async () => {
  const room = await newRoom(server.url);
  const { gm: _, ...links } = room.links;
  expect(await room.gm.sharing()).toMatchObject({ links, reach: "this-machine", invitationsOpen: true });
  for (const api of [room.invite, room.spectator, await room.seat("Ann")])
    expect(await codeOf(api.sharing())).toBe("forbidden");
});

test("an invite only makes seats, up to the limit, and not once invitations are closed", async () => {
  const room = await newRoom(server.url);
  expect(await codeOf(room.invite.state())).toBe("forbidden");
  expect(await codeOf(room.spectator.createSeat("Sly"))).toBe("forbidden");
  expect(await codeOf(room.invite.createSeat("  "))).toBe("invalid");
  await granted(room.gm.setInvitations(false));
  expect(await codeOf(room.invite.createSeat("Ann"))).toBe("forbidden");
  await granted(room.gm.setInvitations(true));
  const answers = await Promise.all(Array.from({ length: limits.seats + 1 }, () => room.invite.createSeat("Ann")));
  expect(answers.flatMap(({ error }) => error?.code ?? [])).toEqual(["too-large"]);
});

test("a replaced seat link stops at once, on sockets and reservations too, and the seat lives on", async () => {
  const room = await newRoom(server.url);
  const ann = await room.seat("Ann");
  await room.play(addOf("a", [0, 0], { controller: ann.seat }));
  const [leaked, table, { reservation }] = [await rawSocket(ann), await connect(ann.link), await ann.join()];
  const { token } = await granted(room.gm.replaceSeatLink(ann.seat));
  await room.play({ type: "chat", text: "After the change" });

  expect(await leaked.closed).toBe(revokedCloseCode);
  expect(leaked.text()).not.toContain("After the change");
  await expect(new Client(server.url).consumeSeatReservation(reservation)).rejects.toThrow();
  expect(await codeOf(table.send({ type: "chat", text: "Still here?" }))).toBe("unauthorized");
  expect(await codeOf(ann.state())).toBe("unauthorized");
  await granted(room.apiFor(token).command({ type: "move", actor: "a", to: [1, 1] }));
});

test("removing a seat ends its token and gives its combatants back to the GM, whatever is undone", async () => {
  const room = await newRoom(server.url);
  const ann = await room.seat("Ann");
  await room.play(addOf("a", [0, 0], { controller: ann.seat }), addOf("b", [1, 0], { controller: ann.seat }), {
    type: "remove",
    target: "b",
  });
  expect(await room.gm.removeSeat(ann.seat)).toMatchObject({ seats: [] });
  expect(await codeOf(ann.state())).toBe("unauthorized");
  await room.play({ type: "undo" });
  const { combatants } = await room.gm.state();
  expect([combatants.a.controller, combatants.b.controller]).toEqual([undefined, undefined]);
  expect(await codeOf(room.gm.removeSeat(ann.seat))).toBe("not-found");
});

test.each([
  { which: "invite", ends: ["invite"] },
  { which: "spectator", ends: ["spectator"] },
  { which: "gm", ends: ["gm", "invite", "spectator"] },
])("replacing the $which link ends $ends and no other", async ({ which, ends }) => {
  const room = await newRoom(server.url);
  const ann = await room.seat("Ann");
  const { tokens } = await granted(room.gm.replaceLink(which));
  for (const [role, token] of Object.entries(room.tokens)) {
    expect((await codeOf(room.apiFor(token).state())) === "unauthorized").toBe(ends.includes(role));
    expect(await codeOf(room.apiFor(tokens[role]).state())).not.toBe("unauthorized");
  }
  await granted(ann.state());
});

test("an invitation can be checked without taking a seat", async () => {
  const room = await newRoom(server.url, { name: "The Docks" });
  expect(await room.invite.invitation()).toEqual({ name: "The Docks", players: [] });
  expect((await room.gm.attendance()).seats).toEqual([]);
  await granted(room.gm.setInvitations(false));
  expect(await codeOf(room.invite.invitation())).toBe("forbidden");
  await granted(room.gm.replaceLink("invite"));
  expect(await codeOf(room.invite.invitation())).toBe("unauthorized");
});

test("a removed player's character is not free for the next to come", async () => {
  const room = await newRoom(server.url);
  const [ann, bob] = [await room.seat("Ann"), await room.seat("Bob")];
  await room.play(addOf("a", [0, 0], { playable: true }));
  await granted(ann.command({ type: "claim", target: "a" }));
  await granted(room.gm.removeSeat(ann.seat));
  expect(await codeOf(bob.command({ type: "claim", target: "a" }))).toBe("forbidden");
});

/** The next `count` calls reach the server, and their answers never come back. */
function loseAnswers(count) {
  const realFetch = fetch;
  const spy = vi.spyOn(globalThis, "fetch");
  onTestFinished(() => spy.mockRestore());
  for (let lost = 0; lost < count; lost++)
    spy.mockImplementationOnce((...call) => realFetch(...call).then(() => Promise.reject(new Error("Lost"))));
}

/** Calls again once the SDK has given up, as a person would. */
async function insist(call) {
  const answer = await call();
  return granted(answer.error?.code === "unavailable" ? call() : answer);
}

test.each([1, 3])("with %i answers lost, the GM gets the new link, and the old one gets nothing", async (count) => {
  const room = await newRoom(server.url);
  loseAnswers(count);
  const { id, tokens, links } = await insist(() => room.gm.replaceLink("gm"));
  expect([id, links.gm]).toEqual([room.id, `${server.url}/table/${room.id}#${tokens.gm}`]);
  expect((await connect(links.gm)).member.role).toBe("gm");
  const thief = room.apiFor(room.tokens.gm);
  expect([await codeOf(thief.replaceLink("gm")), await codeOf(thief.state())]).toEqual([
    "unauthorized",
    "unauthorized",
  ]);
});

test.each([1, 3])("with %i answers lost, a player gets one seat", async (count) => {
  const room = await newRoom(server.url);
  loseAnswers(count);
  const { seat, token } = await insist(() => room.invite.createSeat("Ann"));
  expect((await room.apiFor(token).attendance()).seats).toMatchObject([{ seat, name: "Ann" }]);
});

test("a chosen token must be long and new, and none need be chosen", async () => {
  const room = await newRoom(server.url);
  const ann = await room.seat("Ann");
  expect(await codeOf(room.gm.replaceLink("gm", "password"))).toBe("invalid");
  for (const token of [room.tokens.gm, room.tokens.spectator, ann.token])
    expect(await codeOf(room.gm.replaceLink("gm", token))).toBe("conflict");
  for (const token of Object.values(room.tokens))
    expect(await codeOf(room.invite.createSeat("Sly", token))).toBe("conflict");
  const headers = { authorization: `Bearer ${room.tokens.gm}` };
  const { tokens } = await (await fetch(`${room.gm.url}/links/gm`, { method: "POST", headers })).json();
  await granted(room.apiFor(tokens.gm).sharing());
});

test("a name that is taken makes a new seat with a number, and the GM's makes none", async () => {
  const room = await newRoom(server.url);
  await room.seat("Ann");
  expect(await room.invite.createSeat("ann")).toMatchObject({ name: "ann (2)" });
  expect(await codeOf(room.invite.createSeat("gm"))).toBe("conflict");
});
