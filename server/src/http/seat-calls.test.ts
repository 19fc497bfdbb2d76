import { limits } from "@affray/shared/limits";
import { revokedCloseCode } from "@affray/shared/protocol/calls";
import { Client } from "@colyseus/sdk";
import { afterAll, beforeAll, expect, test } from "vitest";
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
