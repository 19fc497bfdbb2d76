import type { ForecastAnswer, ForecastCall, ForecastProgress } from "@affray/shared/protocol/forecast-call";
import { type Refusal, refuse } from "@affray/shared/refusal";
import type { RoomApi } from "./http-api.ts";
import { answerIn, call, headersFor, patienceMs, receive } from "./transfer.ts";

export interface ForecastOptions {
  onProgress?(progress: ForecastProgress): void;
  /** Aborting it stops the forecast on the server too. */
  signal?: AbortSignal;
}

/** The GM's forecasts of one table. */
export class RoomForecasts {
  readonly #api: RoomApi;

  constructor(api: RoomApi) {
    this.#api = api;
  }

  /** Autoplays the fight many times over, and changes nothing. It takes the place of any that is running. */
  async run(
    request: ForecastCall = {},
    { onProgress, signal }: ForecastOptions = {},
  ): Promise<ForecastAnswer | Refusal> {
    const { url, token } = this.#api;
    const headers = { ...headersFor(token), "content-type": "application/json", accept: "application/x-ndjson" };
    const received = await receive(async (stall, allow) => {
      const either = AbortSignal.any(signal ? [stall, signal] : [stall]);
      const response = await fetch(`${url}/forecast`, {
        method: "POST",
        headers,
        body: JSON.stringify(request),
        signal: either,
      });
      if (!response.ok || !response.body) return response;
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      let line = "";
      for (let read = await reader.read(); !read.done; read = await reader.read()) {
        allow(patienceMs);
        for (const piece of read.value.split(/(?<=\n)/)) {
          line += piece;
          if (!piece.endsWith("\n")) continue;
          if (!line.startsWith('{"done":')) return new Response(line);
          onProgress?.(JSON.parse(line));
          line = "";
        }
      }
      return new Response(line);
    });
    return signal?.aborted ? refuse("conflict", "The forecast was stopped.") : answerIn(received);
  }

  /** Stops the table's forecast, whoever asked for it. */
  stop(): Promise<{ stopped: boolean } | Refusal> {
    return call(`${this.#api.url}/forecast`, "DELETE", this.#api.token);
  }
}
