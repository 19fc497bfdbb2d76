import { optionsSchema } from "@affray/shared/protocol/autoplay";
import { meSchema, optionsQuerySchema, previewSchema } from "@affray/shared/protocol/questions";
import { meIn, optionsFor, previewFor } from "../rooms/questions.ts";
import type { Api, Services } from "./api.ts";
import { gate, members, roomParamsSchema as params } from "./gate.ts";
import { answerInTurn } from "./reading.ts";

/** What a client that does not have the rules needs to ask. */
export function addQuestionRoutes(api: Api, services: Services): void {
  const onRequest = gate(services, members);

  api.get(
    "/api/rooms/:id/me",
    {
      onRequest,
      schema: { tags: ["Reading"], summary: "Your role, seat and combatants", params, response: { 200: meSchema } },
    },
    (request, reply) => answerInTurn(services, request, reply, ({ room, member }) => meIn(room, member)),
  );

  api.get(
    "/api/rooms/:id/options",
    {
      onRequest,
      schema: {
        tags: ["Playing"],
        summary: "What a combatant can do now",
        description: "Each command would be accepted, unless something that you cannot know prevents it.",
        params,
        querystring: optionsQuerySchema,
        response: { 200: optionsSchema },
      },
    },
    (request, reply) =>
      answerInTurn(services, request, reply, ({ room, member }) => optionsFor(room, member, request.query.actor)),
  );

  api.post(
    "/api/rooms/:id/preview",
    {
      onRequest,
      schema: {
        tags: ["Playing"],
        summary: "What a command would come to",
        description: "Changes nothing. A command that would be refused gives 200, with `refusal`.",
        bodyComponent: "Command",
        params,
        response: { 200: previewSchema },
      },
    },
    (request, reply) =>
      answerInTurn(services, request, reply, ({ room, member }) => previewFor(room, member, request.body)),
  );
}
