import type { Server } from "node:http";
import { tooLargeCommand } from "@affray/shared/protocol/commands";
import { isRefusal, type Refusal, type RefusalCode, Refused, refuse } from "@affray/shared/refusal";
import { validate } from "@affray/shared/validation";
import type {
  FastifyBaseLogger,
  FastifyError,
  FastifyInstance,
  FastifyTypeProvider,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
} from "fastify";
import type { z } from "zod";
import type { Cluster } from "../cluster/cluster.ts";
import type { Config } from "../config.ts";
import type { Games } from "../games/games.ts";
import type { Metrics } from "../metrics.ts";
import type { Directory } from "../rooms/directory.ts";
import type { RateLimits } from "../rooms/rate-limits.ts";
import { unavailable } from "../rooms/refusals.ts";
import type { Store } from "../store/store.ts";
import type { SocketServer } from "../sync/socket-server.ts";
import type { Tunnel } from "../tunnel/tunnel.ts";

export interface ZodTypes extends FastifyTypeProvider {
  validator: this["schema"] extends z.ZodType ? z.output<this["schema"]> : unknown;
  serializer: this["schema"] extends z.ZodType ? z.output<this["schema"]> | Refusal : unknown;
}

export type Api = FastifyInstance<
  Server,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypes
>;

/** What the calls work with. */
export interface Services {
  config: Config;
  games: Games;
  directory: Directory;
  sockets: SocketServer;
  rateLimits: RateLimits;
  store: Store;
  metrics: Metrics;
  tunnel: Tunnel;
  /** A cluster has none unless it is given one. */
  operatorKey: string | undefined;
  /** Absent when this process serves alone. */
  cluster: Cluster | undefined;
}

const statuses: Partial<Record<RefusalCode, number>> = {
  unauthorized: 401,
  "rate-limited": 429,
  "too-large": 413,
  invalid: 400,
  "not-found": 404,
  forbidden: 403,
  "bad-profile": 400,
  "bad-roll": 400,
  unavailable: 503,
  internal: 500,
};

export function statusOf({ error }: Refusal): number {
  return statuses[error.code] ?? 409;
}

/** Calls are declared with zod schemas, and a handler refuses by returning the refusal. */
export function speakRefusals(api: Api): void {
  api.setValidatorCompiler<z.ZodType>(({ schema }) => (input) => {
    const value = validate(schema, input);
    return isRefusal(value) ? { error: new Refused(value) } : { value };
  });
  api.setSerializerCompiler(() => (answer) => JSON.stringify(answer));
  api.removeContentTypeParser("text/plain");
  api.addHook("preSerialization", (_request, reply, answer, done) => {
    if (isRefusal(answer)) reply.code(statusOf(answer));
    if (isRefusal(answer) && answer.error.code === "rate-limited")
      reply.header("retry-after", answer.error.retryAfter ?? 1);
    done(null, answer);
  });
  api.setErrorHandler((error: FastifyError, request, reply) => {
    const refusal = refusalFor(error);
    if (refusal === unavailable)
      request.log.error({ call: request.routeOptions.url, reason: String(error) }, "A call failed");
    return reply.code(statusOf(refusal)).send(refusal);
  });
  api.setNotFoundHandler(() => refuse("not-found", "There is no such call or page."));
}

export function refusalFor(error: FastifyError): Refusal {
  if (error instanceof Refused) return error.refusal;
  if (error.statusCode === 413) return tooLargeCommand;
  if (error.statusCode === 415)
    return refuse("invalid", 'Send the body as JSON, with "Content-Type: application/json".');
  return (error.statusCode ?? 500) < 500 ? refuse("invalid", `${error.message}.`) : unavailable;
}
