import { granted } from "@affray/server/testing/rooms";

/** A new seat that already plays the combatant. */
export async function seatedAs(room, target, name = "Sam") {
  const seat = await room.seat(name);
  await room.play({ type: "assign", target, controller: seat.seat });
  return seat;
}

export async function combatant(room, id) {
  return (await granted(room.gm.state())).combatants[id];
}

export function logLine(page, hasText) {
  return page.locator(".log-line", { hasText }).last();
}
