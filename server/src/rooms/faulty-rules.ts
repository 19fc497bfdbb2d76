import { type Refusal, refuse } from "@affray/shared/refusal";
import type { BaseLogger } from "pino";

const fault = refuse("internal", "The server made a mistake while resolving that. Nothing has changed.");

/** Runs a ruleset's code. An exception is a bug in it, and the same call would only meet it again. */
export function byTheRules<T>(logger: Pick<BaseLogger, "error">, work: () => T, type?: string): T | Refusal {
  try {
    return work();
  } catch (error) {
    logger.error({ err: error, type }, "The rules threw");
    return fault;
  }
}
