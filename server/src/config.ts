import { resolve } from "node:path";
import { isRefusal, type Refusal } from "@affray/shared/refusal";
import { validate } from "@affray/shared/validation";
import envPaths from "env-paths";
import { z } from "zod";
import type { StorageCaps } from "./store/store.ts";

const megabytes = z.coerce
  .number()
  .positive()
  .transform((amount) => Math.floor(amount * 2 ** 20));

const environmentSchema = z.object({
  PORT: z.coerce.number().int().min(0).max(65_535).default(2567),
  HOST: z.string().default("127.0.0.1"),
  AFFRAY_PUBLIC_URL: z
    .url({ protocol: /^https?$/, error: "must be an address such as https://table.example.org", abort: true })
    .refine((url) => new URL(url).pathname === "/", { error: "cannot have a path" })
    .optional(),
  AFFRAY_DATA: z.string().default(envPaths("affray", { suffix: "" }).data),
  AFFRAY_ROOM_STORAGE_MB: megabytes.prefault(1_000),
  AFFRAY_STORAGE_MB: megabytes.prefault(20_000),
  AFFRAY_RATE_LIMITS: z.enum(["on", "off"]).default("on"),
  AFFRAY_LOG: z.enum(["debug", "info", "warn", "error", "silent"]).default("warn"),
});

export interface Config {
  port: number;
  host: string;
  /** The origin put into links. */
  publicUrl: string | undefined;
  dataFolder: string;
  storageCaps: StorageCaps;
  rateLimits: boolean;
  logLevel: string;
  /** How long a room with nobody in it stays in memory. */
  idleMs: number;
}

/** A variable that is set but empty counts as not set. */
export function readConfig(environment: Record<string, string | undefined>): Config | Refusal {
  const given = validate(
    environmentSchema,
    Object.fromEntries(Object.entries(environment).filter(([, value]) => value)),
  );
  if (isRefusal(given)) return given;
  return {
    port: given.PORT,
    host: given.HOST,
    publicUrl: given.AFFRAY_PUBLIC_URL && new URL(given.AFFRAY_PUBLIC_URL).origin,
    dataFolder: resolve(given.AFFRAY_DATA),
    storageCaps: { room: given.AFFRAY_ROOM_STORAGE_MB, total: given.AFFRAY_STORAGE_MB },
    rateLimits: given.AFFRAY_RATE_LIMITS === "on",
    logLevel: given.AFFRAY_LOG,
    idleMs: 5 * 60_000,
  };
}
