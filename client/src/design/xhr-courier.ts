import type { Parcel } from "../connection/transfer.ts";

/** Over plain HTTP, only XMLHttpRequest tells how far an upload has come. */
export function byXhr({ url, headers, file, signal, onProgress }: Parcel): Promise<Response> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", url);
    for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
    request.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / total);
    request.onloadend = () =>
      request.status > 0
        ? resolve(new Response(request.responseText, { status: request.status }))
        : reject(new Error("No answer."));
    signal.addEventListener("abort", () => request.abort());
    request.send(file);
  });
}
