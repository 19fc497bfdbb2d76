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
import { tableOf } from "@affray/shared/state/state";
import { wallsOf } from "@affray/shared/visibility/views";
import { logFor } from "../rooms/questions.ts";
import { withLinks } from "./addresses.ts";
import type { Api, Services } from "./api.ts";
import { callerOf, creationGate, gate, members, roomParamsSchema as params } from "./gate.ts";
import { answerInTurn } from "./reading.ts";

/** Making a room, playing in it and reading it. */
export function addRoomRoutes(api: Api, services: Services): void {
  const { directory, sockets, rateLimits } = services;
  const onRequest = gate(services, members);

  api.post(
    "/api/rooms",
    {
      schema: {
        tags: ["Tables"],
        summary: "Make a table",
        description: "The GM's token is given only here, so keep it.",
        body: newRoomSchema,
        response: { 201: createdRoomSchema },
      },
      onRequest: creationGate(services),
    },
    async (request, reply) => {
      const room = await directory.create(request.body);
      if (isRefusal(room)) return room;
      reply.code(201);
      return withLinks(services, request, room);
    },
  );

  api.post(
    "/api/rooms/:id/commands",
    {
      onRequest: gate(services, members, { metered: true }),
      schema: {
        tags: ["Playing"],
        summary: "Send a command",
        description: "Answers once its entry is stored. A repeat of a `key` returns the first answer and does nothing.",
        bodyComponent: "Command",
        params,
        response: { 200: answerSchema },
      },
    },
    (request) => {
      const caller = callerOf(request);
      return rateLimits.withinAllowance(caller.room, caller, request.body);
    },
  );

  api.post(
    "/api/rooms/:id/join",
    {
      onRequest: gate(services, members, { metered: true }),
      schema: {
        tags: ["Playing"],
        summary: "Reserve a socket",
        description: "Hand the reservation to a Colyseus SDK's `consumeSeatReservation`.",
        params,
        response: { 200: joinAnswerSchema },
      },
    },
    (request) => {
      const { room, member, digest } = callerOf(request);
      return sockets.reserve(room, { member, digest, address: request.ip });
    },
  );

  api.get(
    "/api/rooms/:id/state",
    {
      onRequest,
      schema: { tags: ["Reading"], summary: "Your view of the table", params, response: { 200: viewSchema } },
    },
    (request, reply) => answerInTurn(services, request, reply, ({ room, member }) => room.view(member)),
  );

  api.get(
    "/api/rooms/:id/log",
    {
      onRequest,
      schema: {
        tags: ["Reading"],
        summary: "A page of your log",
        description: "Oldest first. Pass `next` as `after` until it is null.",
        params,
        querystring: logQuerySchema,
        response: { 200: logPageSchema },
      },
    },
    (request, reply) =>
      answerInTurn(services, request, reply, ({ room, member }) => logFor(room, member, request.query)),
  );

  api.get(
    "/api/rooms/:id/walls",
    {
      onRequest,
      schema: {
        tags: ["Reading"],
        summary: "The walls that you can see",
        params,
        response: { 200: wallsAnswerSchema },
      },
    },
    (request, reply) =>
      answerInTurn(services, request, reply, ({ room, member }) => ({
        seq: room.seqFor(member),
        walls: wallsOf(room.viewContext(member)),
      })),
  );

  api.get(
    "/api/rooms/:id/settings",
    {
      onRequest,
      schema: { tags: ["Reading"], summary: "The table's settings", params, response: { 200: settingsAnswerSchema } },
    },
    (request) => {
      const { room, member } = callerOf(request);
      return { seq: room.seqFor(member), settings: tableOf(room.checkpoint.state).settings };
    },
  );
}
