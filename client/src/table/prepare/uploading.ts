import type { ImportAnswer } from "@affray/shared/protocol/uploads";
import { isRefusal, type Refusal, refuse } from "@affray/shared/refusal";
import { nanoid } from "nanoid";
import { isPassing } from "../../connection/http-api.ts";
import { RoomFiles } from "../../connection/room-files.ts";
import { byXhr } from "../../design/xhr-courier.ts";
import type { Table } from "../table.ts";

export function filesOf({ api }: Table): RoomFiles {
  return new RoomFiles(api, byXhr);
}

/** The keys of the imports that may have been carried out with no answer, by what was imported where. */
const unsettled = new Map<string, string>();

/** Imports a file into this window's scene. Choosing it again after a lost answer does not import it twice. */
export async function importOnce(
  table: Table,
  file: File,
  send: (options: { scene: string; key: string }) => Promise<ImportAnswer | Refusal>,
): Promise<ImportAnswer | Refusal> {
  const scene = table.scene.value;
  const attempt = JSON.stringify([table.api.url, scene, file.name, file.size]);
  const earlier = unsettled.get(attempt);
  const key = earlier ?? nanoid();
  const answer = await send({ scene, key });
  if (isRefusal(answer) && isPassing(answer)) {
    unsettled.set(attempt, key);
    return refuse(answer.error.code, `${answer.error.message} Choose the file again: it will not be imported twice.`);
  }
  unsettled.delete(attempt);
  const isNewImport = isRefusal(answer)
    ? answer.error.code === "conflict"
    : table.log.undone.value.has(answer.entry.seq);
  return earlier && isNewImport ? importOnce(table, file, send) : answer;
}
