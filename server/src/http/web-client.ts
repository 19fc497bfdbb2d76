import helmet from "@fastify/helmet";
import staticFiles from "@fastify/static";
import { webClientFolder } from "../installation.ts";
import type { Api } from "./api.ts";

/** The built web client. Its pages are one document that reads the address, and they call no other host. */
export async function serveWebClient(api: Api): Promise<void> {
  await api.register(helmet, {
    // Most tables are plain HTTP on a home network; a proxy that adds TLS can add this too.
    strictTransportSecurity: false,
    crossOriginOpenerPolicy: false,
    originAgentCluster: false,
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: ["'self'"],
        imgSrc: ["'self'", "blob:", "data:"],
        objectSrc: ["'none'"],
        baseUri: ["'none'"],
        formAction: ["'self'"],
        frameAncestors: ["'self'"],
      },
    },
  });
  await api.register(staticFiles, { root: webClientFolder, preCompressed: true });
  for (const page of ["table", "join", "overlay"])
    api.get(`/${page}/:id`, (_request, reply) => reply.sendFile("index.html"));
}
