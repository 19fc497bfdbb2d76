import { setTimeout as sleep } from "node:timers/promises";
import type { Ruleset } from "@affray/shared/engine/ruleset";
import { limits } from "@affray/shared/limits";
import compress from "@fastify/compress";
import Fastify, { type FastifyBaseLogger, type FastifyReply, LogController } from "fastify";
import { pino } from "pino";
import { Cluster } from "./cluster/cluster.ts";
import { redisListing } from "./cluster/listing.ts";
import type { Config } from "./config.ts";
import { loadGames } from "./games/games.ts";
import { originOf } from "./http/addresses.ts";
import { type Api, refusalFor, type Services, speakRefusals, type ZodTypes } from "./http/api.ts";
import { addArchiveRoutes } from "./http/archive-routes.ts";
import { publishContract } from "./http/contract/contract-routes.ts";
import { limitRequestTime } from "./http/deadlines.ts";
import { addForecastRoutes } from "./http/forecast-routes.ts";
import { setUpForwarding } from "./http/forwarding.ts";
import { addHistoryRoutes } from "./http/history-routes.ts";
import { refuseForeignHosts } from "./http/host-check.ts";
import { addLibraryRoutes } from "./http/library-routes.ts";
import { addMonitoringRoutes } from "./http/monitoring-routes.ts";
import { addOperatorRoutes } from "./http/operator-routes.ts";
import { addQuestionRoutes } from "./http/question-routes.ts";
import { addReturnRoutes } from "./http/return-routes.ts";
import { addRoomRoutes } from "./http/room-routes.ts";
import { addSeatRoutes } from "./http/seat-routes.ts";
import { addStorageRoutes } from "./http/storage-routes.ts";
import { addUploadRoutes } from "./http/upload-routes.ts";
import { identifyVisitors } from "./http/visitors.ts";
import { serveWebClient } from "./http/web-client.ts";
import { Metrics } from "./metrics.ts";
import { operatorKeyFor } from "./operator-key.ts";
import { Directory } from "./rooms/directory.ts";
import { alone } from "./rooms/placement.ts";
import { RateLimits } from "./rooms/rate-limits.ts";
import { openStore } from "./store/open-store.ts";
import type { Store } from "./store/store.ts";
import { SocketServer } from "./sync/socket-server.ts";
import { Tunnel } from "./tunnel/tunnel.ts";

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

/** How long calls that are under way get to finish when the server stops. */
const lastCallsMs = 1_000;

/** The web client, the HTTP calls and the rooms, on one port. Colyseus allows one server in a process at a time. */
export async function startServer(config: Config, parts: ServerParts = {}): Promise<RunningServer> {
  const games = await loadGames(config.gameFiles, parts.rulesets);
  const logger = pino({ level: config.logLevel });
  const store = parts.store ?? (await openStore(config, logger));
  const cluster = config.redisUrl ? await Cluster.connect(config.redisUrl, logger) : undefined;
  const metrics = new Metrics();
  const { rulesets } = games;
  const directory = new Directory({ store, placement: cluster ?? alone, rulesets, logger, metrics, config });
  const rateLimits = new RateLimits(config);
  const sockets = new SocketServer(
    { rateLimits, metrics },
    logger,
    config.redisUrl ? redisListing(config.redisUrl) : {},
  );
  metrics.gauge("affray_rooms", "Rooms in this process's memory.", () => directory.size);
  metrics.gauge("affray_sockets", "Open sockets.", () => sockets.socketCount);
  const tunnel = new Tunnel(logger);
  const operatorKey = await operatorKeyFor(config, logger);
  const services: Services = {
    config,
    games,
    directory,
    sockets,
    rateLimits,
    store,
    metrics,
    tunnel,
    operatorKey,
    cluster,
  };
  const api = await buildApi(services, logger);

  /** The lease goes as soon as the rooms have finished their commands, so that others can take them at once. */
  async function close(): Promise<void> {
    cluster?.announceLeaving();
    const draining = directory.close();
    // One slow room must not keep the others from their next owner. Without the lease it refuses what it has left.
    await Promise.race([draining, sleep(lastCallsMs, undefined, { ref: false })]);
    await cluster?.leave();
    await draining;
    const impatience = setTimeout(() => api.server.closeAllConnections(), lastCallsMs);
    await Promise.all([api.close(), sockets.gracefullyShutdown(false)]);
    clearTimeout(impatience);
    await tunnel.stop();
    cluster?.close();
    await store.close();
  }

  try {
    await api.listen({ host: config.host, port: config.port });
    const address = api.server.address();
    const port = typeof address === "object" && address ? address.port : config.port;
    const peerUrl = config.peerUrl ?? originOf(config.host, port, cluster?.localAddress);
    await sockets.serveOn(api.server, port, cluster && (config.publicAddress ?? new URL(peerUrl).host));
    await cluster?.join({ url: peerUrl, roomCount: () => directory.size, checkLease: () => directory.checkLeases() });
    directory.open();
    if (config.share) tunnel.start(api.server);
    return { ...services, url: originOf(config.host, port), port, close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function buildApi(services: Services, loggerInstance: FastifyBaseLogger): Promise<Api> {
  const api = Fastify({
    loggerInstance,
    logController: new LogController({ disableRequestLogging: services.config.logLevel !== "debug" }),
    trustProxy: services.config.trustedProxies.length > 0 && services.config.trustedProxies,
    requestTimeout: 12 * 3_600_000,
    bodyLimit: limits.commandBytes,
    // Otherwise a call that arrives during shutdown gets Fastify's own error, and not our `unavailable`.
    return503OnClosing: false,
    frameworkErrors: (error, _request, reply: FastifyReply) => reply.code(400).send(refusalFor(error)),
  }).withTypeProvider<ZodTypes>();
  speakRefusals(api);
  limitRequestTime(api);
  identifyVisitors(api);
  refuseForeignHosts(api, services.config);
  if (services.cluster) await setUpForwarding(api, services.cluster.secret);
  addMonitoringRoutes(api, services);
  await api.register(async (calls: Api) => {
    calls.addHook("onRequest", (_request, reply, done) => {
      reply.header("cache-control", "no-store").header("x-content-type-options", "nosniff");
      done();
    });
    // Only answers: a compressed request could unpack to far more than its limit.
    await calls.register(compress, { encodings: ["gzip"], globalDecompression: false });
    await publishContract(calls, services.games.rulesets);
    addRoomRoutes(calls, services);
    addHistoryRoutes(calls, services);
    addQuestionRoutes(calls, services);
    addSeatRoutes(calls, services);
    addReturnRoutes(calls, services);
    addOperatorRoutes(calls, services);
    addLibraryRoutes(calls, services);
    addStorageRoutes(calls, services);
    addForecastRoutes(calls, services);
    await calls.register((scope: Api) => addUploadRoutes(scope, services));
    await calls.register((scope: Api) => addArchiveRoutes(scope, services));
  });
  await api.register(serveWebClient, { config: services.config, games: services.games });
  return api;
}
