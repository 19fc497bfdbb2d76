import { fullRegistryOf } from "@affray/shared/autoplay/command";
import { entrySchema } from "@affray/shared/engine/entry";
import type { Ruleset } from "@affray/shared/engine/ruleset";
import { librarySchema } from "@affray/shared/forms/library";
import { limits } from "@affray/shared/limits";
import { logEntrySchema } from "@affray/shared/protocol/log";
import { checkProtocol, protocolHeader, protocolVersion } from "@affray/shared/protocol/version";
import { viewSchema } from "@affray/shared/protocol/view";
import { type Refusal, refuse } from "@affray/shared/refusal";
import { formatVersion } from "@affray/shared/state/migrations";
import cors from "@fastify/cors";
import type { FastifyRequest } from "fastify";
import { z } from "zod";
import { foundingSchema } from "../../store/documents.ts";
import type { Api } from "../api.ts";
import { commandJsonSchema, jsonSchemaOf } from "./json-schemas.ts";
import { describeCalls, needsToken } from "./openapi.ts";

const documentSchema = z.record(z.string(), z.unknown());

const catalogueSchema = z.object({
  rulesets: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      blurb: z.string(),
      hasSample: z.boolean(),
      pools: z.array(z.object({ id: z.string(), label: z.string(), within: z.string().optional() })),
      commands: z.array(z.string()),
      sheet: documentSchema.describe("JSON Schema"),
      weapon: documentSchema.describe("JSON Schema"),
      settings: documentSchema.describe("JSON Schema"),
    }),
  ),
});

/** What holds for every call added afterwards: its description, the checks of protocol and query, and who may call from a page. */
export async function publishContract(api: Api, rulesets: readonly Ruleset[]): Promise<void> {
  await api.register(cors, {
    // Without this, any page that the operator visits could make tables on a server meant for one machine.
    delegator: async ({ url, method }: { url: string; method: string }) => ({
      origin: needsToken(url) || method === "GET" ? "*" : false,
      methods: ["GET", "POST", "PUT", "DELETE"],
      exposedHeaders: [protocolHeader, "content-disposition", "etag", "retry-after"],
      maxAge: 7_200,
    }),
  });
  // After the gates, since `unauthorized` and `rate-limited` take precedence, and before any body is read.
  api.addHook("preParsing", async (request, reply) => {
    reply.header(protocolHeader, protocolVersion);
    const refusal = checkProtocol(request.headers[protocolHeader]?.toString()) ?? checkQuery(request);
    if (refusal) await reply.send(refusal);
  });
  await describeCalls(api, rulesets);
  addContractRoutes(api, rulesets);
}

/** A caller who sends `?dryRun=true` must not have the call run as if it had not. */
function checkQuery({ query, routeOptions: { schema } }: FastifyRequest): Refusal | undefined {
  if (schema?.hide) return undefined;
  const known = schema?.querystring instanceof z.ZodObject ? Object.keys(schema.querystring.shape) : [];
  const unknown = Object.keys(query ?? {}).find((name) => !known.includes(name));
  if (unknown === undefined) return undefined;
  const name = unknown.slice(0, limits.nameLength);
  return refuse("invalid", `This call has no query parameter "${name}". It takes ${known.join(", ") || "none"}.`);
}

function addContractRoutes(api: Api, rulesets: readonly Ruleset[]): void {
  function publish(path: string, summary: string, shape: z.ZodType, write: () => unknown): void {
    let text: string | undefined;
    api.get(
      `/api/${path}`,
      { schema: { tags: ["Contract"], summary, response: { 200: shape } } },
      (_request, reply) => {
        text ??= JSON.stringify(write());
        return reply.type("application/json").send(text);
      },
    );
  }

  publish("openapi.json", "This document", documentSchema, () => api.swagger());
  publish("schemas/command.json", "JSON Schema for commands", documentSchema, () => commandJsonSchema(rulesets));
  publish("schemas/entry.json", "JSON Schema for entries", documentSchema, () =>
    jsonSchemaOf(logEntrySchema, "output"),
  );
  publish("schemas/view.json", "JSON Schema for views", documentSchema, () => jsonSchemaOf(viewSchema, "output"));
  publish("schemas/stored.json", "JSON Schema for the documents in an export or a backup", documentSchema, () => {
    const format = z.literal(formatVersion);
    const documents = [
      z.object({ format, founding: foundingSchema }),
      z.object({ format, entry: entrySchema }),
      z.object({ format, library: librarySchema }),
    ];
    return jsonSchemaOf(z.union(documents), "output");
  });
  publish("rulesets", "The games on this server, with the shapes of their sheets", catalogueSchema, () => ({
    rulesets: rulesets.map((ruleset) => ({
      id: ruleset.id,
      name: ruleset.name,
      blurb: ruleset.blurb,
      hasSample: ruleset.sample !== undefined,
      pools: ruleset.pools,
      commands: [...fullRegistryOf(ruleset).keys()],
      sheet: jsonSchemaOf(ruleset.sheetSchema, "input"),
      weapon: jsonSchemaOf(ruleset.weaponSchema, "input"),
      settings: jsonSchemaOf(ruleset.settingsSchema, "input"),
    })),
  }));
}
