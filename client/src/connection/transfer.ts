import { protocolHeader, protocolVersion } from "@affray/shared/protocol/version";
import { isRefusal, type Refusal, refuse } from "@affray/shared/refusal";

/** How long a call may go with nothing arriving. One that keeps receiving may take as long as it needs. */
export const patienceMs = 20_000;
/** For an upload to leave the system's buffers and be checked, or for a whole table to be read before its export. */
export const longPatienceMs = 5 * 60_000;
/** An upload that reports no progress is given the time that it would take at 80 kbit/s. */
const slowestBytesPerMs = 10;

export const unreachable: Refusal = refuse("unavailable", "The server cannot be reached.");

export interface UploadOptions {
  /** Called with the share of the file that has been sent, from 0 to 1. */
  onProgress?: ((share: number) => void) | undefined;
}

export interface Parcel extends UploadOptions {
  url: string;
  headers: Record<string, string>;
  file: Blob;
  /** Aborted when the upload has stalled. */
  signal: AbortSignal;
}

/** Posts a file and gives the answer, or just its text, whatever its status. */
export type Courier = (parcel: Parcel) => Promise<Response | string>;

export function headersFor(token?: string): Record<string, string> {
  return { [protocolHeader]: String(protocolVersion), ...(token && { authorization: `Bearer ${token}` }) };
}

export async function call<T>(
  url: string,
  method: string,
  token?: string,
  body?: unknown,
  firstWaitMs = patienceMs,
): Promise<T | Refusal> {
  const headers = { ...headersFor(token), ...(body !== undefined && { "content-type": "application/json" }) };
  return answerIn(
    await receive((signal) => fetch(url, { method, headers, body: JSON.stringify(body), signal }), firstWaitMs),
  );
}

export async function download(url: string, token?: string, firstWaitMs = patienceMs): Promise<Blob | Refusal> {
  const received = await receive((signal) => fetch(url, { headers: headersFor(token), signal }), firstWaitMs);
  // A tunnel's or a hotel's own page can come with status 200.
  const isFile = received?.ok && !/^(text\/|application\/json)/.test(received.body.type);
  if (isFile) return received.body;
  const answer = await answerIn(received);
  return isRefusal(answer) ? answer : unreachable;
}

export async function upload<T>(parcel: Omit<Parcel, "signal">, courier: Courier = byFetch): Promise<T | Refusal> {
  const firstWaitMs = longPatienceMs + parcel.file.size / slowestBytesPerMs;
  const received = await receive(async (signal, allow) => {
    const onProgress = (share: number): void => {
      allow(longPatienceMs);
      parcel.onProgress?.(share);
    };
    const answer = await courier({ ...parcel, signal, onProgress: parcel.onProgress && onProgress });
    return typeof answer === "string" ? new Response(answer) : answer;
  }, firstWaitMs);
  return answerIn(received);
}

/** Progress needs a streamed body, which Node always has and a browser has only over HTTP/2. */
function byFetch({ url, headers, file, signal, onProgress }: Parcel): Promise<Response> {
  let sent = 0;
  const meter = meterWith((bytes) => {
    sent += bytes;
    onProgress?.(sent / file.size);
  });
  const body = onProgress ? file.stream().pipeThrough(meter) : file;
  const streaming = { method: "POST", headers, body, signal, duplex: "half" as const };
  return fetch(url, streaming);
}

function meterWith(count: (bytes: number) => void): TransformStream<Uint8Array, Uint8Array> {
  return new TransformStream({
    transform(chunk, stream) {
      count(chunk.length);
      stream.enqueue(chunk);
    },
  });
}

interface Received {
  ok: boolean;
  status: number;
  body: Blob;
}

/** Undefined if the connection broke or fell silent. `allow` sets how long the silence may last from now. */
export async function receive(
  send: (signal: AbortSignal, allow: (ms: number) => void) => Promise<Response>,
  firstWaitMs = patienceMs,
): Promise<Received | undefined> {
  const stall = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const allow = (ms: number): void => {
    clearTimeout(timer);
    timer = setTimeout(() => stall.abort(), ms);
  };
  try {
    allow(firstWaitMs);
    const { ok, status, headers, body } = await send(stall.signal, allow);
    allow(patienceMs);
    const meter = meterWith(() => allow(patienceMs));
    return { ok, status, body: await new Response(body?.pipeThrough(meter), { headers }).blob() };
  } catch {
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}

export async function answerIn<T>(received: Received | undefined): Promise<T | Refusal> {
  if (!received) return unreachable;
  const answer = await received.body
    .text()
    .then(JSON.parse)
    .catch(() => undefined);
  const isOurs = isRefusal(answer)
    ? typeof answer.error?.code === "string" && typeof answer.error.message === "string"
    : received.ok && answer instanceof Object;
  return isOurs ? answer : proxyRefusal(received.status);
}

/** For an answer that is not Affray's own. */
function proxyRefusal(status: number): Refusal {
  const proxy = "A proxy or tunnel in front of the server";
  if (status === 413)
    return refuse("too-large", `${proxy} refused this as too large. Send less, or have its limit raised.`);
  if (status === 429) return refuse("rate-limited", `${proxy} is limiting calls. Try again in a moment.`);
  if (status < 300) return refuse("unavailable", "Something else answered in the server's place.");
  return refuse("unavailable", `The server cannot be reached. ${proxy} answered with error ${status}.`);
}
