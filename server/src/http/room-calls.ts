import { tableOf } from "@affray/shared/encounter/state";
import { wallsOf } from "@affray/shared/encounter/views";
import {
  answerSchema,
  createdRoomSchema,
  joinAnswerSchema,
  logQuerySchema,
  newRoomSchema,
  settingsAnswerSchema,
  wallsAnswerSchema,
} from "@affray/shared/protocol/calls";
import { logPageSchema } from "@affray/shared/protocol/log";
import { viewSchema } from "@affray/shared/protocol/view";
import { isRefusal } from "@affray/shared/refusal";
import { linksOf, whereaboutsFor } from "./addresses.ts";
import type { Api, Services } from "./api.ts";
import { gate, members, roomParamsSchema as params, visitOf } from "./gate.ts";

/** Making a room, playing in it and reading it. */
export function addRoomCalls(api: Api, services: Services): void {
  const { config, directory, sockets, rateLimits } = services;
  const onRequest = gate(services, members);

  api.post(
    "/api/rooms",
    {
      schema: { body: newRoomSchema, response: { 201: createdRoomSchema } },
      async onRequest(request, reply) {
        const refusal = rateLimits.newRoom(request.ip);
        if (refusal) await reply.send(refusal);
      },
    },
    async (request, reply) => {
      const room = await directory.create(request.body);
      if (isRefusal(room)) return room;
      reply.code(201);
      return { ...room, links: linksOf(whereaboutsFor(config, request).origin, room.id, room.tokens) };
    },
  );

  api.delete(
    "/api/rooms/:id",
    { onRequest: gate(services, ["gm"]), schema: { params, response: { 200: params } } },
    (request) => {
      const { room, digest } = visitOf(request);
      return room.remove(digest);
    },
  );

  api.post(
    "/api/rooms/:id/commands",
    { onRequest: gate(services, members, { metered: true }), schema: { params, response: { 200: answerSchema } } },
    (request) => {
      const visit = visitOf(request);
      return visit.room.command(visit, request.body);
    },
  );

  api.post(
    "/api/rooms/:id/join",
    { onRequest: gate(services, members, { metered: true }), schema: { params, response: { 200: joinAnswerSchema } } },
    (request) => {
      const { room, member, digest } = visitOf(request);
      return sockets.reserve(room, { member, digest, address: request.ip });
    },
  );

  api.get("/api/rooms/:id/state", { onRequest, schema: { params, response: { 200: viewSchema } } }, (request) => {
    const { room, member } = visitOf(request);
    return room.view(member);
  });

  api.get(
    "/api/rooms/:id/log",
    { onRequest, schema: { params, querystring: logQuerySchema, response: { 200: logPageSchema } } },
    (request) => {
      const { room, member } = visitOf(request);
      return room.log(member, request.query.after, request.query.limit);
    },
  );

  api.get(
    "/api/rooms/:id/walls",
    { onRequest, schema: { params, response: { 200: wallsAnswerSchema } } },
    (request) => {
      const { room, member } = visitOf(request);
      return { seq: room.seqFor(member), walls: wallsOf(room.vantage(member)) };
    },
  );

  api.get(
    "/api/rooms/:id/settings",
    { onRequest, schema: { params, response: { 200: settingsAnswerSchema } } },
    (request) => {
      const { room, member } = visitOf(request);
      return { seq: room.seqFor(member), settings: tableOf(room.position.state).settings };
    },
  );
}
