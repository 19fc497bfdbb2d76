import { isValues } from "@affray/shared/forms/fields";
import { tooLargeUpload, type UploadKind, uploadLimits } from "@affray/shared/protocol/uploads";
import { type Refusal, refuse } from "@affray/shared/refusal";

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Several files of Foundry's creatures as one list, so that they are one import. A single file stays as it is. */
export async function joinFiles(files: readonly [File, ...File[]], kind: UploadKind): Promise<File | Refusal> {
  if (files.length === 1) return files[0];
  if (files.reduce((sum, { size }) => sum + size, 0) > uploadLimits[kind]) return tooLargeUpload(kind);
  const parts: string[] = [];
  for (const file of files) {
    const text = (await file.text().catch(() => "")).trim();
    const json = parsed(text);
    if (Array.isArray(json)) parts.push(text.slice(1, -1).trim());
    else if (isValues(json) && !("format" in json)) parts.push(text);
    else {
      return refuse(
        "invalid",
        `${file.name} is not a creature from Foundry, or it is damaged. Other files go in one at a time.`,
      );
    }
  }
  return new File([`[${parts.filter(Boolean).join(",\n")}]`], files.map(({ name }) => name).join());
}
