import { House, Moon, Sun } from "lucide-preact";
import type { JSX } from "preact";
import { Dialog, MenuItem } from "../../design/dialog.tsx";
import { chooseTheme, theme } from "../../design/theme.ts";
import { useTable } from "../table.ts";
import { prepare } from "./gm-module.ts";
import { RecordMenu } from "./record-menu.tsx";

export function TableMenu(): JSX.Element {
  const table = useTable();
  const gm = table.isGm ? prepare.value : undefined;
  const other = theme.value === "dark" ? "light" : "dark";
  return (
    <Dialog title={table.view.value.name} shape="left">
      {gm && (
        <section>
          <h3 class="eyebrow">Prepare</h3>
          <gm.PrepareMenu />
        </section>
      )}
      <RecordMenu />
      <section>
        <h3 class="eyebrow">This device</h3>
        <MenuItem icon={other === "dark" ? Moon : Sun} onClick={() => chooseTheme(other)}>
          Use the {other} theme
        </MenuItem>
        <MenuItem icon={House} onClick={() => location.assign("/")}>
          Front page
        </MenuItem>
      </section>
    </Dialog>
  );
}
