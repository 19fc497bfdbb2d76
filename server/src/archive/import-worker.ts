import { rulesets } from "@affray/shared/rulesets/index";
import { parseExport } from "./export-file.ts";

process.once("message", async ({ file, builtIn }: { file: Uint8Array; builtIn: string[] }) => {
  const known = rulesets.filter(({ id }) => builtIn.includes(id));
  process.send?.(await parseExport(file, known));
});
