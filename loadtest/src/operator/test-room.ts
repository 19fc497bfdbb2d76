import { isRefusal, type RefusalCode, Refused } from "@affray/shared/refusal";
import { Fight, roomFor } from "../bots/fight.ts";
import { TestRoom } from "../bots/party.ts";
import { cycled } from "../load/chance.ts";
import { makeMany } from "../load/waiting.ts";

export interface RoomRequest {
  origins: readonly string[];
  rooms: number;
  createKey: string | undefined;
  signal: AbortSignal;
}

const keyAdvice = "Set AFFRAY_CREATE_KEY to the server's key.";
const advice: Partial<Record<RefusalCode, string>> = {
  unauthorized: keyAdvice,
  forbidden: keyAdvice,
  "rate-limited": "Use fewer rooms, or start the server with AFFRAY_RATE_LIMITS=off.",
  unavailable: "Check that it is running at this address, and that sockets can reach it (see AFFRAY_PUBLIC_ADDRESS).",
};

/** Fights on someone's server for as long as `work` takes. However it ends, the rooms that were made are deleted. */
export async function withFights(roomRequest: RoomRequest, work: (fights: Fight[]) => Promise<void>): Promise<void> {
  const { origins, rooms, createKey, signal } = roomRequest;
  const testRooms: TestRoom[] = [];
  const fights: Fight[] = [];

  async function open(index: number): Promise<void> {
    if (signal.aborted) throw new Error("Stopped before the load began.");
    const origin = cycled(origins, index);
    try {
      const testRoom = await TestRoom.create(origin, roomFor(index), createKey);
      testRooms.push(testRoom);
      fights.push(await Fight.start(testRoom, index));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      throw new Error(`${origin}: ${JSON.stringify(error.message)} ${advice[error.refusal.error.code] ?? ""}`);
    }
    if (fights.length % 50 === 0 || fights.length === rooms) console.error(`Opened ${fights.length} of ${rooms} rooms`);
  }

  try {
    await makeMany(rooms, open);
    await work(fights);
  } finally {
    for (const fight of fights) fight.leave();
    if (testRooms.length > 0) await deleteRooms(testRooms);
  }
}

async function deleteRooms(testRooms: readonly TestRoom[]): Promise<void> {
  const answers = await makeMany(testRooms.length, (index) => cycled(testRooms, index).gm.deleteRoom());
  const left = testRooms.filter((_, index) => isRefusal(answers[index]));
  console.error(`Deleted ${testRooms.length - left.length} of the ${testRooms.length} rooms that were made`);
  if (left.length === 0) return;
  console.error(`These are left, and each can be deleted from its link:`);
  for (const { room } of left) console.error(JSON.stringify(room.links.gm));
  process.exitCode = 1;
}
