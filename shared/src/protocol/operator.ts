import { z } from "zod";

/** The operator's link is the front page, with this and the key after it. */
export const operatorFragment = "#key=";

export const tableListQuerySchema = z.object({ after: z.string().default("").describe("The last page's `next`") });

export const listedTableSchema = z.object({
  id: z.string(),
  name: z.string(),
  ruleset: z.string().nullable().describe("Null if the table is too damaged to read"),
  players: z.array(z.string()),
  bytes: z.int(),
  playedAt: z.number().nullable().describe("The time of its last entry"),
});
export type ListedTable = z.infer<typeof listedTableSchema>;

export const tableListSchema = z.object({ tables: z.array(listedTableSchema), next: z.string().nullable() });
export type TableList = z.infer<typeof tableListSchema>;

const program = z.enum(["tailscale", "cloudflared"]);

export const tunnelStatusSchema = z.discriminatedUnion("state", [
  z.object({ state: z.literal("off") }),
  z.object({ state: z.literal("missing"), install: z.string().describe("The command that installs a tunnel program") }),
  z.object({ state: z.literal("starting") }),
  z.object({ state: z.literal("open"), program, origin: z.string() }),
  z.object({ state: z.literal("retrying"), program, fault: z.string() }),
]);
export type TunnelStatus = z.infer<typeof tunnelStatusSchema>;

export const tunnelSwitchSchema = z.strictObject({ on: z.boolean() });
