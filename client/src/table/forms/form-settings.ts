import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { type Table, useTable } from "../table.ts";

type Settings = Table["settings"]["value"];

/** The table's settings as they will be once the form is sent, if it will change them. */
export const FormSettings = createContext<Settings | undefined>(undefined);

export function useFormSettings(): Settings {
  const { settings } = useTable();
  return useContext(FormSettings) ?? settings.value;
}
