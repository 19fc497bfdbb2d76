import { Client, type Room } from "@colyseus/sdk";
import { clientsPerRoom } from "../load/table.ts";
import { Counting, type CountingClient } from "./counting.ts";
import { EmptyState } from "./empty-room-state.ts";

export async function openEmptyRoom(origin: string): Promise<Counting & { id: string }> {
  const first = await new Client(origin).create("empty", {}, EmptyState);
  const clients = [await countingClient(first)];
  while (clients.length < clientsPerRoom) clients.push(await joinEmptyRoom(origin, first.roomId));
  return Object.assign(new Counting(clients), { id: first.roomId });
}

export async function joinEmptyRoom(origin: string, id: string): Promise<CountingClient> {
  return countingClient(await new Client(origin).joinById(id, {}, EmptyState));
}

async function countingClient(room: Room<unknown, EmptyState>): Promise<CountingClient> {
  room.reconnection.enabled = false;
  await new Promise((resolve) => room.onStateChange.once(resolve));
  return {
    async set(value) {
      await room.request("set", value);
      if (room.state.counter.value !== value) throw new Error("The empty room answered before its patch.");
    },
    value: () => room.state.counter?.value,
    leave: () => room.connection.close(1000),
  };
}
