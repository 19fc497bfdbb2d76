import { type Refusal, refuse } from "@affray/shared/refusal";
import type { Full } from "../store/store.ts";

export const unauthorized = refuse(
  "unauthorized",
  "That link opens no table here. It may have been replaced; ask the GM for a new one.",
);

export const unavailable = refuse(
  "unavailable",
  "The table cannot be saved or reached just now. Try again with the same key.",
);

export const storageRefusals: Record<Full, Refusal> = {
  "room-full": refuse(
    "too-large",
    "This table has used all the storage that the server gives one table (AFFRAY_ROOM_STORAGE_MB).",
  ),
  "store-full": refuse(
    "unavailable",
    "The server's storage is full (AFFRAY_STORAGE_MB, or Redis's maxmemory). Try again once its operator has made room.",
  ),
};
