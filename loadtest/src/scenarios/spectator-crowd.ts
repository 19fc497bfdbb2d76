// The spectators' process. Decoding their updates in the players' process would delay the players' own.
import { constants, setPriority } from "node:os";
import { RoomApi } from "@affray/client/connection/http-api";
import { joinEmptyRoom } from "../baselines/empty-room-clients.ts";
import { Guest } from "../bots/party.ts";
import { makeMany, until } from "../load/waiting.ts";

/** With no token, it is an empty room. */
export interface Admission {
  origin: string;
  room: string;
  token?: string;
  count: number;
}

/** Joins one spectator, and gives the check that it has seen all that was played since. */
async function watch({ origin, room, token }: Admission): Promise<(played: number) => Promise<void>> {
  if (token) {
    const guest = await Guest.join(new RoomApi({ origin, room, token }));
    return (played) => guest.verifyCount(played);
  }
  const client = await joinEmptyRoom(origin, room);
  const first = client.value() ?? 0;
  return (played) => until(() => client.value() === first + played, "A spectator missed an update.");
}

process.once("disconnect", () => process.exit());
process.once("message", async (admission: Admission) => {
  const checks = await makeMany(admission.count, () => watch(admission));
  // Real spectators have machines of their own, so these give way to the server and the players.
  setPriority(constants.priority.PRIORITY_LOW);
  process.once("message", async (played: number) => {
    for (const check of checks) await check(played);
    process.send?.({ reply: "verified" });
  });
  process.send?.({ reply: "joined" });
});
