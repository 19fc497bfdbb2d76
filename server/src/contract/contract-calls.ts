import { bookOf } from "@affray/shared/encounter/commands/book";
import type { Ruleset } from "@affray/shared/encounter/ruleset";
import { logEntrySchema } from "@affray/shared/protocol/log";
import { checkProtocol, protocolHeader, protocolVersion } from "@affray/shared/protocol/version";
import { viewSchema } from "@affray/shared/protocol/view";
import cors from "@fastify/cors";
import { z } from "zod";
import type { Api } from "../http/api.ts";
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

/** What holds for every call added afterwards: its description, the protocol check, and who may call from a page. */
export async function publishContract(api: Api, rulesets: readonly Ruleset[]): Promise<void> {
  await api.register(cors, {
    // Without this, any page that the operator visits could make tables on a server meant for one machine.
    delegator: async ({ url, method }: { url: string; method: string }) => ({
      origin: needsToken(url) || method === "GET" ? "*" : false,
      methods: ["GET", "POST", "PUT", "DELETE"],
      exposedHeaders: [protocolHeader, "content-disposition", "etag"],
      maxAge: 7_200,
    }),
  });
  // After the gates, since `unauthorized` and `rate-limited` take precedence, and before any body is read.
  api.addHook("preParsing", async (request, reply) => {
    reply.header(protocolHeader, protocolVersion);
    const refusal = checkProtocol(request.headers[protocolHeader]?.toString());
    if (refusal) await reply.send(refusal);
  });
  await describeCalls(api, rulesets);
  addContractCalls(api, rulesets);
}

function addContractCalls(api: Api, rulesets: readonly Ruleset[]): void {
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
  publish("rulesets", "The games on this server, with the shapes of their sheets", catalogueSchema, () => ({
    rulesets: rulesets.map((ruleset) => ({
      id: ruleset.id,
      name: ruleset.name,
      blurb: ruleset.blurb,
      hasSample: ruleset.sample !== undefined,
      pools: ruleset.pools,
      commands: [...bookOf(ruleset).keys()],
      sheet: jsonSchemaOf(ruleset.sheetSchema, "input"),
      weapon: jsonSchemaOf(ruleset.weaponSchema, "input"),
      settings: jsonSchemaOf(ruleset.settingsSchema, "input"),
    })),
  }));
}
