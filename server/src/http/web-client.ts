import helmet from "@fastify/helmet";
import staticFiles from "@fastify/static";
import type { Config } from "../config.ts";
import { webClientFolder } from "../installation.ts";
import type { Api, Services } from "./api.ts";
import { addGameRoutes } from "./game-routes.ts";
import { addIconRoutes } from "./icon-routes.ts";

/** In a cluster with no proxy in front, a page from one process opens its socket to another. */
function needsOtherHosts({ redisUrl, publicAddress = "" }: Config, host: string | undefined): boolean {
  return redisUrl !== undefined && !publicAddress.startsWith(`${host}/`);
}

/** The built web client. Its pages are one document that reads the address, and they call no other host. */
export async function serveWebClient(api: Api, { config, games }: Pick<Services, "config" | "games">): Promise<void> {
  await api.register(helmet, {
    // Most tables are plain HTTP on a home network; a proxy that adds TLS can add this too.
    strictTransportSecurity: false,
    crossOriginOpenerPolicy: false,
    originAgentCluster: false,
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: ["'self'"],
        connectSrc: [(request) => (needsOtherHosts(config, request.headers.host) ? "'self' ws: wss:" : "'self'")],
        imgSrc: ["'self'", "blob:", "data:"],
        objectSrc: ["'none'"],
        baseUri: ["'none'"],
        formAction: ["'self'"],
        frameAncestors: ["'self'"],
      },
    },
  });
  await api.register(staticFiles, { root: webClientFolder, preCompressed: true });
  await api.register(addIconRoutes);
  await api.register(addGameRoutes, { games });
  for (const page of ["table", "join", "overlay"])
    api.get(`/${page}/:id`, (_request, reply) => reply.sendFile("index.html"));
}
