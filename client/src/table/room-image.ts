import { createContext } from "preact";
import type { RoomApi } from "../connection/http-api.ts";

/** The room whose images the board draws. */
export const ImageSource = createContext<RoomApi | undefined>(undefined);

/** An object URL for one of the room's images, once it has arrived. A new `revision` fetches it again. */
export function useRoomImage(_id: string | undefined, _revision?: unknown): string | undefined {
  return undefined;
}
