import { isRefusal, type Refusal } from "@affray/shared/refusal";
import { saveFile } from "../../design/saving.ts";
import type { Table } from "../table.ts";

export async function exportTable({ api, view }: Table): Promise<Refusal | undefined> {
  const file = await api.exportTable();
  if (isRefusal(file)) return file;
  saveFile(file, view.value.name, "affray");
}
