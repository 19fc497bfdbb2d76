import { z } from "zod";

/** In order of precedence: when several fit, the first is given. */
export const refusalCodes = [
  "unauthorized",
  "rate-limited",
  "too-large",
  "invalid",
  "not-found",
  "forbidden",
  "bad-profile",
  "not-your-turn",
  "cannot-act",
  "no-actions",
  "out-of-range",
  "blocked",
  "no-line-of-sight",
  "once-per-round",
  "bad-roll",
  "conflict",
  "unavailable",
  "internal",
] as const;

export const refusalSchema = z.object({
  error: z.object({
    code: z.enum(refusalCodes),
    message: z.string(),
    position: z.int().optional().describe("Where the mistake is in the text, counting from 1"),
    retryAfter: z.int().optional().describe("Seconds to wait before trying again, if more than 1"),
  }),
});

export type Refusal = z.infer<typeof refusalSchema>;
export type RefusalCode = Refusal["error"]["code"];

export function refuse(code: RefusalCode, message: string, position?: number): Refusal {
  return { error: { code, message, ...(position !== undefined && { position }) } };
}

/** Too fast: the same call may succeed after `waitMs`. */
export function refuseFor(waitMs: number, message: string): Refusal {
  return { error: { code: "rate-limited", message, ...(waitMs > 1_000 && { retryAfter: Math.ceil(waitMs / 1_000) }) } };
}

export function isRefusal(value: unknown): value is Refusal {
  return typeof value === "object" && value !== null && "error" in value;
}

/** Of the refusals among these results, the one whose code takes precedence. */
export function foremost(...results: unknown[]): Refusal | undefined {
  const rank = ({ error }: Refusal): number => refusalCodes.indexOf(error.code);
  return results.filter(isRefusal).sort((a, b) => rank(a) - rank(b))[0];
}

/** The same refusal, saying first what it is about. */
export function concerning(subject: string, { error }: Refusal): Refusal {
  return { error: { ...error, message: `${subject}: ${error.message}` } };
}

/** A refusal as an exception, for where it cannot be returned: out of a stream, a library's callback or a program. */
export class Refused extends Error {
  readonly refusal: Refusal;

  constructor(refusal: Refusal) {
    super(refusal.error.message);
    this.refusal = refusal;
  }
}

/** Gives back what is not a refusal, and throws what is. */
export function granted<T>(result: T | Refusal): T {
  if (isRefusal(result)) throw new Refused(result);
  return result;
}
