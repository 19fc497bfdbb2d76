import type { Ruleset } from "@affray/shared/engine/ruleset";
import { protocolVersion } from "@affray/shared/protocol/version";
import { capitalised } from "@affray/shared/wording";
import swagger from "@fastify/swagger";
import swaggerUi from "@fastify/swagger-ui";
import type { FastifySchema } from "fastify";
import { z } from "zod";
import { packageVersion } from "../../installation.ts";
import type { Api } from "../api.ts";
import { addDiscriminators } from "./discriminators.ts";
import { componentNamed, componentsOf, type Direction, embeddedSchemaOf } from "./json-schemas.ts";

declare module "fastify" {
  interface FastifySchema {
    /** The component that describes a body which the handler checks for itself. */
    bodyComponent?: "Command";
  }
}

const introduction = `Protocol ${protocolVersion}. Send \`Affray-Protocol: ${protocolVersion}\` to be refused, and not \
misunderstood, by a server that speaks another.

Every call under a room carries a token from one of its links. A refusal is a 4xx and changes nothing. After a 503 \
the outcome is unknown, so send the command again with the same \`key\`.`;

const bytes = { type: "string", format: "binary" };

export function needsToken(url: string): boolean {
  return url.startsWith("/api/rooms/");
}

/** Describes every call that is added to `api` afterwards, from the schemas that validate it. */
export async function describeCalls(api: Api, rulesets: readonly Ruleset[]): Promise<void> {
  await api.register(swagger, {
    convertConstToEnum: false,
    openapi: {
      openapi: "3.1.0",
      info: { title: "Affray", version: packageVersion(), description: introduction },
      servers: [{ url: "/" }],
      components: { securitySchemes: { token: { type: "http", scheme: "bearer" } } },
    },
    transform: ({ schema, url, route }) => ({
      url,
      schema: {
        operationId: operationIdOf(url, route.method),
        security: securityOf(url, route.method),
        ...operationOf(schema ?? {}),
      },
    }),
    // Added last, since the plugin would rewrite them for older versions of OpenAPI.
    transformObject(documents) {
      const document = "openapiObject" in documents ? documents.openapiObject : {};
      const components = componentsOf(rulesets);
      for (const [name, shape] of Object.entries(components)) addDiscriminators(shape, name, components);
      for (const [url, path] of Object.entries(document.paths ?? {})) addDiscriminators(path, nameOf(url), components);
      Object.assign(document.components?.schemas ?? {}, components);
      for (const path of Object.values(document.paths ?? {})) markOptionalBody(path?.post);
      return document;
    },
  });
  await api.register(swaggerUi, {
    routePrefix: "/api/docs",
    staticCSP: "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'self'",
    theme: { title: "Affray's HTTP API" },
    uiConfig: { layout: "BaseLayout", defaultModelsExpandDepth: 0 },
  });
}

/** "/api/rooms/:id/seats/:seat" is "RoomSeatsBySeat". */
function nameOf(url: string): string {
  const words = url
    .replace(/^\/api/, "")
    .replace(/rooms\/(:id|\{id\})/, "room")
    .replace(/[:{]/g, "by-");
  return words.split(/\W+/).map(capitalised).join("");
}

function operationIdOf(url: string, method: string | string[]): string {
  return String(method).toLowerCase() + nameOf(url);
}

/** The plugin calls every body required. */
function markOptionalBody(operation: object | undefined): void {
  if (operation && "x-optional-body" in operation && "requestBody" in operation)
    Object.assign(operation.requestBody ?? {}, { required: false });
}

/** Outside a room, a server may ask for its operator's key before it makes a table. */
function securityOf(url: string, method: unknown): FastifySchema["security"] {
  if (needsToken(url) || url.startsWith("/api/operator/")) return [{ token: [] }];
  return method === "GET" ? [] : [{}, { token: [] }];
}

function operationOf(schema: FastifySchema): FastifySchema {
  const { params, querystring, headers, body, bodyComponent, response, ...prose } = schema;
  const converted = (shape: unknown, io: Direction): unknown =>
    shape instanceof z.ZodType ? embeddedSchemaOf(shape, io) : shape;
  const answers = Object.entries(response ?? { 200: prose.produces ? bytes : {} }).map(([status, shape]) => [
    status,
    Object.assign({ "x-response-description": "Done" }, converted(shape, "output")),
  ]);
  const refusal = (description: string) => ({
    description,
    content: { "application/json": { schema: componentNamed("Refusal") } },
  });
  return {
    tags: ["Tables"],
    ...prose,
    ...(body instanceof z.ZodType && body.safeParse(undefined).success && { "x-optional-body": true }),
    params: converted(params, "input"),
    querystring: converted(querystring, "input"),
    headers: converted(headers, "input"),
    body: bodyComponent ? componentNamed(bodyComponent) : (converted(body, "input") ?? (prose.consumes && bytes)),
    response: {
      "4xx": refusal("Refused. Nothing has changed."),
      500: refusal("A bug in the server. Nothing has changed, and sending it again will not help."),
      503: refusal("Unavailable. The outcome may be unknown."),
      ...Object.fromEntries(answers),
    },
  };
}
