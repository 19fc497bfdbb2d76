import type { Ruleset } from "@affray/shared/encounter/ruleset";
import { limits } from "@affray/shared/limits";
import { rulesets as builtIn } from "@affray/shared/rulesets/index";
import Fastify, { type FastifyBaseLogger, type FastifyReply } from "fastify";
import { pino } from "pino";
import type { Config } from "./config.ts";
import { originOf } from "./http/addresses.ts";
import { type Api, refusalFor, type Services, speakRefusals, type ZodTypes } from "./http/api.ts";
import { addRoomCalls } from "./http/room-calls.ts";
import { addSeatCalls } from "./http/seat-calls.ts";
import { serveWebClient } from "./http/web-client.ts";
import { Directory } from "./rooms/directory.ts";
import { RateLimits } from "./rooms/rate-limits.ts";
import { SocketServer } from "./sockets/socket-server.ts";
import { openStore } from "./store/open-store.ts";
import type { Store } from "./store/store.ts";

export interface ServerParts {
  rulesets?: readonly Ruleset[];
  /** The server closes it when it stops. */
  store?: Store;
}

export interface RunningServer extends Services {
  /** How this machine reaches it. */
  url: string;
  port: number;
  close(): Promise<void>;
}

/** The web client, the HTTP calls and the rooms, on one port. Colyseus allows one server in a process at a time. */
export async function startServer(config: Config, parts: ServerParts = {}): Promise<RunningServer> {
  const logger = pino({ level: config.logLevel });
  const store = parts.store ?? (await openStore(config));
  const directory = new Directory({ store, rulesets: parts.rulesets ?? builtIn, logger, idleMs: config.idleMs });
  const rateLimits = new RateLimits(config.rateLimits);
  const sockets = new SocketServer(rateLimits, logger);
  const services: Services = { config, directory, sockets, rateLimits };
  const api = await buildApi(services, logger);

  async function close(): Promise<void> {
    const closing = api.close();
    await directory.close();
    await sockets.gracefullyShutdown(false);
    await closing;
    await store.close();
  }

  await api.listen({ host: config.host, port: config.port }).catch(async (error: unknown) => {
    await close();
    throw error;
  });
  const address = api.server.address();
  const port = typeof address === "object" && address ? address.port : config.port;
  await sockets.serveOn(api.server, port);
  return { ...services, url: originOf(config.host, port), port, close };
}

async function buildApi(services: Services, loggerInstance: FastifyBaseLogger): Promise<Api> {
  const api = Fastify({
    loggerInstance,
    bodyLimit: limits.commandBytes,
    // Otherwise a call that arrives during shutdown gets Fastify's own error, and not our `unavailable`.
    return503OnClosing: false,
    frameworkErrors: (error, _request, reply: FastifyReply) => reply.code(400).send(refusalFor(error)),
  }).withTypeProvider<ZodTypes>();
  speakRefusals(api);
  api.get("/healthz", () => ({ ok: true }));
  await api.register(async (calls: Api) => {
    calls.addHook("onRequest", (_request, reply, done) => {
      reply.header("cache-control", "no-store").header("x-content-type-options", "nosniff");
      done();
    });
    addRoomCalls(calls, services);
    addSeatCalls(calls, services);
  });
  await api.register(serveWebClient);
  return api;
}
