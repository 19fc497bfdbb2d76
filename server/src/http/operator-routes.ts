import { createdRoomSchema } from "@affray/shared/protocol/calls";
import {
  tableListQuerySchema,
  tableListSchema,
  tunnelStatusSchema,
  tunnelSwitchSchema,
} from "@affray/shared/protocol/operator";
import { isRefusal, refuse } from "@affray/shared/refusal";
import type { FastifyReply, FastifyRequest } from "fastify";
import { noTunnelForClusters } from "../config.ts";
import { operatorTokenFor, tokensOf, withOperator } from "../rooms/access.ts";
import { listTables } from "../rooms/table-list.ts";
import { withLinks } from "./addresses.ts";
import type { Api, Services } from "./api.ts";
import { bears, callerOf, gate, roomParamsSchema as params } from "./gate.ts";

const tags = ["Operator"];
const description = "With the operator's key.";

/** What the holder of the operator's key may do. Being at the server's own machine counts for nothing. */
export function addOperatorRoutes(api: Api, services: Services): void {
  const { operatorKey = "", store, tunnel, cluster } = services;

  async function onRequest(request: FastifyRequest, reply: FastifyReply): Promise<void> {
    if (!bears(request, services.operatorKey))
      await reply.send(refuse("unauthorized", "That needs the key in the link that the server printed."));
  }

  api.get(
    "/api/operator/tables",
    {
      onRequest,
      schema: {
        tags,
        summary: "A page of the server's tables",
        description,
        querystring: tableListQuerySchema,
        response: { 200: tableListSchema },
      },
    },
    (request) => listTables(store, request.query.after),
  );

  api.post(
    "/api/operator/tables/:id/link",
    {
      onRequest: [onRequest, gate(services, ["gm"], { metered: true, asGm: true })],
      schema: {
        tags,
        summary: "Open a table as its GM",
        description: `${description} It gives a second set of links, the same each time, and stops no other.`,
        params,
        response: { 200: createdRoomSchema },
      },
    },
    async (request) => {
      const { room, digest } = callerOf(request);
      const token = operatorTokenFor(room.access, operatorKey);
      const access = await room.changeAccess(digest, (access) => withOperator(access, token));
      return isRefusal(access)
        ? access
        : withLinks(services, request, { id: room.id, tokens: tokensOf(access, token) });
    },
  );

  api.get(
    "/api/operator/tunnel",
    { onRequest, schema: { tags, summary: "The tunnel's state", description, response: { 200: tunnelStatusSchema } } },
    () => tunnel.status,
  );

  api.put(
    "/api/operator/tunnel",
    {
      onRequest,
      schema: {
        tags,
        summary: "Start or stop sharing on the internet",
        description,
        body: tunnelSwitchSchema,
        response: { 200: tunnelStatusSchema },
      },
    },
    (request) => {
      if (cluster) return noTunnelForClusters;
      if (request.body.on) tunnel.start(api.server);
      else void tunnel.stop();
      return tunnel.status;
    },
  );
}
