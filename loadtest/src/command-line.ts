import { resolve } from "node:path";
import { granted } from "@affray/shared/refusal";
import { validate } from "@affray/shared/validation";
import { z } from "zod";

/** npm runs a script in the project's root, and a path is meant from where it was typed. */
export const pathSchema = z.string().transform((path) => resolve(process.env.INIT_CWD ?? "", path));

export function readOptions<Options>(schema: z.ZodType<Options>, values: unknown): Options {
  return granted(validate(schema, values));
}

/** Runs a program to its end. A failure is one line and exit code 1, and no open socket keeps the process alive. */
export async function runProgram(main: () => Promise<void>): Promise<void> {
  try {
    await main();
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = 1;
  }
  process.stdout.write("", () => process.exit());
}
