import {
  attendanceSchema,
  type CreatedSeat,
  createdRoomSchema,
  createdSeatSchema,
  invitationSchema,
  invitationsSchema,
  newSeatSchema,
  replacementSchema,
  type Sharing,
  sharingSchema,
} from "@affray/shared/protocol/calls";
import { formatLink } from "@affray/shared/protocol/links";
import { isRefusal, type Refusal } from "@affray/shared/refusal";
import { tableOf } from "@affray/shared/state/state";
import type { FastifyRequest } from "fastify";
import { z } from "zod";
import { tokensOf } from "../rooms/access.ts";
import {
  addSeat,
  checkVacancy,
  type IssuedSeat,
  issueLinks,
  removeSeat,
  replaceSeatToken,
  replaceToken,
} from "../rooms/seating.ts";
import { linksOf, publicUrlFor, withLinks } from "./addresses.ts";
import type { Api, Services } from "./api.ts";
import { admissionOf, callerOf, gate, members, roomParamsSchema as params, tokenOf } from "./gate.ts";

const seatParams = params.extend({ seat: z.string() });
const linkParams = params.extend({ which: z.enum(["gm", "invite", "spectator"]) });

/** Seats, and the links that let people in. */
export function addSeatRoutes(api: Api, services: Services): void {
  const { sockets, rateLimits } = services;
  const gmOnly = gate(services, ["gm"], { metered: true });

  function withSeatLink(request: FastifyRequest, issued: IssuedSeat | Refusal): CreatedSeat | Refusal {
    if (isRefusal(issued)) return issued;
    const { origin } = publicUrlFor(services, request);
    return {
      ...issued,
      link: formatLink({ origin, kind: "table", room: admissionOf(request).room.id, token: issued.token }),
    };
  }

  async function sharingFor(request: FastifyRequest): Promise<Sharing | Refusal> {
    const { room } = admissionOf(request);
    const access = await issueLinks(room, tokenOf(request));
    if (isRefusal(access)) return access;
    const { origin, reach } = publicUrlFor(services, request);
    const tokens = tokensOf(access, tokenOf(request));
    const { invite, spectator, overlay } = linksOf(origin, room.id, tokens);
    return {
      tokens: { invite: tokens.invite, spectator: tokens.spectator },
      links: { invite, spectator, overlay },
      invitationsOpen: access.invitationsOpen,
      reach,
    };
  }

  api.get(
    "/api/rooms/:id/invitation",
    {
      onRequest: gate(services, ["invited", "gm"]),
      schema: {
        tags: ["Seats and links"],
        summary: "Check an invitation",
        description:
          "Makes nothing. It is refused if the invite is dead, invitations are closed or the seats are all taken.",
        params,
        response: { 200: invitationSchema },
      },
    },
    (request) => {
      const { room, digest } = admissionOf(request);
      const players = [...new Set(room.access.seats.map(({ name }) => name))];
      return checkVacancy(room.access, digest) ?? { name: tableOf(room.checkpoint.state).name, players };
    },
  );

  api.post(
    "/api/rooms/:id/seats",
    {
      onRequest: gate(services, ["invited", "gm"]),
      schema: {
        tags: ["Seats and links"],
        summary: "Make a seat",
        description: "With the invite token or the GM's. A repeat with the same `token` gives the same seat.",
        params,
        body: newSeatSchema,
        response: { 201: createdSeatSchema },
      },
    },
    async (request, reply) => {
      const { room, digest } = admissionOf(request);
      reply.code(201);
      return withSeatLink(request, await addSeat(room, digest, request.body, rateLimits));
    },
  );

  api.get(
    "/api/rooms/:id/seats",
    {
      onRequest: gate(services, members),
      schema: {
        tags: ["Seats and links"],
        summary: "The seats, and who is online",
        params,
        response: { 200: attendanceSchema },
      },
    },
    (request) => sockets.attendance(callerOf(request)),
  );

  api.delete(
    "/api/rooms/:id/seats/:seat",
    {
      onRequest: gmOnly,
      schema: {
        tags: ["Seats and links"],
        summary: "Remove a seat",
        description: "GM only. Its combatants go back to the GM.",
        params: seatParams,
        response: { 200: attendanceSchema },
      },
    },
    async (request) => {
      const gm = callerOf(request);
      return (await removeSeat(gm.room, gm, request.params.seat)) ?? sockets.attendance(gm);
    },
  );

  api.post(
    "/api/rooms/:id/seats/:seat/link",
    {
      onRequest: gmOnly,
      schema: {
        tags: ["Seats and links"],
        summary: "Replace a seat's link",
        description: "GM only. The old link stops working at once.",
        params: seatParams,
        response: { 200: createdSeatSchema },
      },
    },
    async (request) => {
      const gm = callerOf(request);
      return withSeatLink(request, await replaceSeatToken(gm.room, gm, request.params.seat));
    },
  );

  api.get(
    "/api/rooms/:id/links",
    {
      onRequest: gmOnly,
      schema: {
        tags: ["Seats and links"],
        summary: "The invite, spectator and overlay links",
        description: "GM only.",
        params,
        response: { 200: sharingSchema },
      },
    },
    sharingFor,
  );

  api.post(
    "/api/rooms/:id/links/:which",
    {
      onRequest: gmOnly,
      schema: {
        tags: ["Seats and links"],
        summary: "Replace a link",
        description:
          "GM only. Replacing the GM's link replaces the other two as well. Choose its `token`, " +
          "so that a lost answer cannot lock you out.",
        params: linkParams,
        body: replacementSchema.nullish(),
        response: { 200: createdRoomSchema },
      },
    },
    async (request) => {
      const { room } = callerOf(request);
      const tokens = await replaceToken(room, tokenOf(request), request.params.which, request.body?.token);
      return isRefusal(tokens) ? tokens : withLinks(services, request, { id: room.id, tokens });
    },
  );

  api.put(
    "/api/rooms/:id/invitations",
    {
      onRequest: gmOnly,
      schema: {
        tags: ["Seats and links"],
        summary: "Open or close invitations",
        description: "GM only.",
        params,
        body: invitationsSchema,
        response: { 200: sharingSchema },
      },
    },
    async (request) => {
      const { room, digest } = callerOf(request);
      const changed = await room.changeAccess(digest, (access) => ({ ...access, invitationsOpen: request.body.open }));
      return isRefusal(changed) ? changed : sharingFor(request);
    },
  );
}
