import { delimiter, resolve } from "node:path";
import { isRefusal, type Refusal, refuse } from "@affray/shared/refusal";
import { validate } from "@affray/shared/validation";
import envPaths from "env-paths";
import { z } from "zod";
import type { StorageCaps } from "./store/store.ts";

const megabytes = z.coerce
  .number()
  .positive()
  .transform((amount) => Math.floor(amount * 2 ** 20));

const secret = z.string().regex(/^[!-~]+$/, { error: "must be plain letters, digits and punctuation, with no spaces" });

/** A variable holds them all, and an option is repeated. */
const paths = z
  .union([z.array(z.string()), z.string().transform((list) => list.split(new RegExp(`[,\n${delimiter}]`)))])
  .transform((list) => [...new Set(list.flatMap((path) => (path.trim() ? resolve(path.trim()) : [])))]);

const environmentSchema = z.object({
  PORT: z.coerce.number().int().min(0).max(65_535).default(2567),
  HOST: z.string().default("127.0.0.1"),
  AFFRAY_PUBLIC_URL: z
    .url({ protocol: /^https?$/, error: "must be an address such as https://table.example.org", abort: true })
    .refine((url) => new URL(url).pathname === "/", { error: "cannot have a path" })
    .optional(),
  AFFRAY_DATA: z.string().default(envPaths("affray", { suffix: "" }).data),
  AFFRAY_GAME: paths.default([]),
  AFFRAY_ROOM_STORAGE_MB: megabytes.prefault(1_000),
  AFFRAY_STORAGE_MB: megabytes.prefault(20_000),
  REDIS_URL: z.url({ protocol: /^rediss?$/, error: "must be an address such as redis://127.0.0.1:6379" }).optional(),
  AFFRAY_PUBLIC_ADDRESS: z
    .string()
    .overwrite((address) => address.replace(/^\w+:\/\/|\/+$/g, ""))
    .refine((address) => !address.includes("//"), { error: "has a doubled slash; end the site's address without one" })
    .refine((address) => URL.canParse(`ws://${address}`), { error: "must be a host, with a port or a path if need be" })
    .optional(),
  AFFRAY_PEER_URL: z.url({ protocol: /^http$/, error: "must be an address such as http://10.0.0.5:2567" }).optional(),
  AFFRAY_TRUST_PROXY: z
    .string()
    .transform((list) => list.split(/[\s,]+/).filter(Boolean))
    .pipe(
      z.array(
        z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()], { error: "must be an IP address or a CIDR range" }),
      ),
    )
    .default([]),
  AFFRAY_CREATE_KEY: secret.optional(),
  AFFRAY_OPERATOR_KEY: secret.regex(/^.{32}/, { error: "must be at least 32 random characters" }).optional(),
  AFFRAY_SHARE: z.enum(["on", "off"]).default("off"),
  AFFRAY_METRICS_TOKEN: secret.optional(),
  AFFRAY_SOCKETS_PER_ADDRESS: z.coerce.number().int().min(1).default(200),
  AFFRAY_RATE_LIMITS: z.enum(["on", "off"]).default("on"),
  AFFRAY_LOG: z.enum(["debug", "info", "warn", "error", "silent"]).default("warn"),
});

export const configVariables: readonly string[] = Object.keys(environmentSchema.shape);

export interface Config {
  port: number;
  host: string;
  /** The origin put into links. */
  publicUrl: string | undefined;
  dataFolder: string;
  /** The modules of the games that the operator adds. */
  gameFiles: string[];
  storageCaps: StorageCaps;
  /** Set in cluster mode. */
  redisUrl: string | undefined;
  /** Where clients' sockets reach this process of a cluster: a host, with a port or a path. */
  publicAddress: string | undefined;
  /** Where the other processes reach this one. */
  peerUrl: string | undefined;
  /** The proxies whose forwarded addresses are believed. */
  trustedProxies: string[];
  createKey: string | undefined;
  operatorKey: string | undefined;
  /** Whether it starts with a tunnel to the internet. */
  share: boolean;
  metricsToken: string | undefined;
  socketsPerAddress: number;
  rateLimits: boolean;
  logLevel: string;
  /** How long a room with nobody in it stays in memory. */
  idleMs: number;
}

export const noTunnelForClusters: Refusal = refuse(
  "conflict",
  "A cluster is reached through its own proxy, and cannot be shared by a tunnel.",
);

/** A variable that is set but empty counts as not set. */
export function readConfig(environment: Record<string, unknown>): Config | Refusal {
  const given = validate(
    environmentSchema,
    Object.fromEntries(Object.entries(environment).filter(([, value]) => value)),
  );
  if (isRefusal(given)) return given;
  if (given.AFFRAY_SHARE === "on" && given.REDIS_URL) return noTunnelForClusters;
  return {
    port: given.PORT,
    host: given.HOST,
    publicUrl: given.AFFRAY_PUBLIC_URL && new URL(given.AFFRAY_PUBLIC_URL).origin,
    dataFolder: resolve(given.AFFRAY_DATA),
    gameFiles: given.AFFRAY_GAME,
    storageCaps: { room: given.AFFRAY_ROOM_STORAGE_MB, total: given.AFFRAY_STORAGE_MB },
    redisUrl: given.REDIS_URL,
    publicAddress: given.AFFRAY_PUBLIC_ADDRESS,
    peerUrl: given.AFFRAY_PEER_URL,
    trustedProxies: given.AFFRAY_TRUST_PROXY,
    createKey: given.AFFRAY_CREATE_KEY,
    operatorKey: given.AFFRAY_OPERATOR_KEY,
    share: given.AFFRAY_SHARE === "on",
    metricsToken: given.AFFRAY_METRICS_TOKEN,
    socketsPerAddress: given.AFFRAY_SOCKETS_PER_ADDRESS,
    rateLimits: given.AFFRAY_RATE_LIMITS === "on",
    logLevel: given.AFFRAY_LOG,
    idleMs: 5 * 60_000,
  };
}
