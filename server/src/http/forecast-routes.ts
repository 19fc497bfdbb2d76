import { type FightResult, stageForecast } from "@affray/shared/autoplay/forecast";
import { partyIn } from "@affray/shared/autoplay/forecast-summary";
import { limits } from "@affray/shared/limits";
import { type ForecastAnswer, forecastAnswerSchema, forecastCallSchema } from "@affray/shared/protocol/forecast-call";
import { isRefusal, type Refusal, refuse } from "@affray/shared/refusal";
import { z } from "zod";
import { Forecaster, stopped } from "../forecasts/forecaster.ts";
import { unauthorized } from "../rooms/refusals.ts";
import type { Api, Services } from "./api.ts";
import { callerOf, gate, roomParamsSchema as params } from "./gate.ts";

const linesType = "application/x-ndjson";
const progressEveryMs = 200;

const crowded = refuse("too-large", `A forecast may have at most ${limits.forecastCombatants} combatants.`);
const failed = refuse("internal", "The rules failed during the forecast. The server's log has the cause.");

export function addForecastRoutes(api: Api, services: Services): void {
  const forecaster = new Forecaster(services.games);
  const onRequest = gate(services, ["gm"], { metered: true });
  api.addHook("preClose", () => forecaster.close());

  api.post(
    "/api/rooms/:id/forecast",
    {
      onRequest,
      preValidation: async (request) => {
        request.body ??= forecastCallSchema.parse({});
      },
      schema: {
        operationId: "forecast",
        tags: ["Playing"],
        summary: "Forecast a fight",
        description: `GM only. Autoplays every side, and changes nothing. Hanging up stops it. With \`Accept: ${linesType}\`, lines of \`{done, fights}\` come first, and the last line is the forecast or a refusal.`,
        params,
        body: forecastCallSchema,
        response: { 200: forecastAnswerSchema },
      },
    },
    async (request, reply) => {
      const { room, member, digest } = callerOf(request);
      const { replays, ...asked } = request.body;
      const inTurn = <Result>(work: () => Promise<Result>): Promise<Result> =>
        services.rateLimits.inTurn(room, member, work);
      const staged =
        services.rateLimits.checkWaitingReads(room, member) ??
        (await inTurn(async () => stageForecast(room.ruleset, room.checkpoint.state, asked)));
      if (isRefusal(staged)) return staged;
      if (staged.snapshot.combatants.length > limits.forecastCombatants) return crowded;
      if (reply.raw.destroyed) return stopped;

      const stopper = new AbortController();
      reply.raw.once("close", () => stopper.abort(stopped));
      const party = partyIn(staged);
      let [done, won] = [0, 0];
      const onProgress = (finished: readonly FightResult[]): void => {
        done += finished.length;
        won += finished.filter(({ isFinished, winner }) => isFinished && winner === party).length;
      };
      const answer: Promise<ForecastAnswer | Refusal> = forecaster
        .forecast({ table: room.id, ruleset: room.ruleset, staged, replays, stopper, onProgress, inTurn })
        .then((forecast) => (room.admits(digest) ? forecast : unauthorized))
        .catch((error: unknown) => {
          request.log.error({ err: error }, "A forecast failed");
          return failed;
        });
      if (!request.headers.accept?.includes(linesType)) return answer;

      const response = reply.hijack().raw;
      reply.headers({ "content-type": linesType, connection: "close", "x-accel-buffering": "no" });
      for (const [name, value] of Object.entries(reply.getHeaders())) response.setHeader(name, value ?? "");
      const tell = (): boolean =>
        response.write(`${JSON.stringify({ done, fights: staged.fights, ...(party !== null && { won }) })}\n`);
      const timer = setInterval(tell, progressEveryMs);
      tell();
      response.end(`${JSON.stringify(await answer.finally(() => clearInterval(timer)))}\n`);
    },
  );

  api.delete(
    "/api/rooms/:id/forecast",
    {
      onRequest,
      schema: {
        operationId: "stopForecast",
        tags: ["Playing"],
        summary: "Stop the table's forecast",
        description: "GM only. The call that asked for it is refused with `conflict`.",
        params,
        response: { 200: z.object({ stopped: z.boolean().describe("False if none was running") }) },
      },
    },
    (request) => ({ stopped: forecaster.stop(callerOf(request).room.id) }),
  );
}
