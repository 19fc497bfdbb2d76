import { type Parcel, RoomFiles } from "../../connection/room-files.ts";
import type { Table } from "../table.ts";

/** Over plain HTTP, only XMLHttpRequest tells how far an upload has come. */
function byXhr({ url, headers, file, onProgress }: Parcel): Promise<string> {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open("POST", url);
    for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
    request.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / total);
    request.onloadend = () => resolve(request.responseText);
    request.send(file);
  });
}

export function filesOf({ api }: Table): RoomFiles {
  return new RoomFiles(api, byXhr);
}
