import {
  Bell,
  Dices,
  House,
  Keyboard,
  Moon,
  Pause,
  Play,
  ScrollText,
  Smartphone,
  Sun,
  Tent,
  UserPlus,
  Users,
} from "lucide-preact";
import type { JSX } from "preact";
import { Dialog, MenuItem, openDialog } from "../../design/dialog.tsx";
import { chooseTheme, theme } from "../../design/theme.ts";
import { CharacterPicker } from "../combatants/character-picker.tsx";
import { IconCredit } from "../combatants/icon-credit.tsx";
import { openHandouts } from "../handouts/handouts.tsx";
import { useTable } from "../table.ts";
import { useGmModule } from "./gm-module.ts";
import { openAlerts, openAttendance, openInvite, openOwnLink, openRealDice } from "./late-dialogs.tsx";
import { RecordMenu } from "./record-menu.tsx";
import { KeysDialog } from "./shortcuts.tsx";

export function TableMenu(): JSX.Element {
  const table = useTable();
  const gm = useGmModule();
  const { paused } = table.view.value;
  const other = theme.value === "dark" ? "light" : "dark";
  return (
    <Dialog title={table.view.value.name} shape="left">
      <section>
        <h3 class="eyebrow">Play</h3>
        {gm ? (
          <>
            <MenuItem icon={UserPlus} onClick={openInvite}>
              Invite players
            </MenuItem>
            <MenuItem icon={paused ? Play : Pause} onClick={() => table.run({ type: "pause", paused: !paused })}>
              {paused ? "Resume play" : "Pause the table"}
            </MenuItem>
            <MenuItem icon={Tent} onClick={() => openDialog(<gm.RestDialog targets={[]} />)}>
              Rest the party
            </MenuItem>
          </>
        ) : (
          <MenuItem icon={Users} onClick={openAttendance}>
            Who is here
          </MenuItem>
        )}
        {table.member.role === "player" && (
          <MenuItem icon={UserPlus} onClick={() => openDialog(<CharacterPicker />)}>
            Change character
          </MenuItem>
        )}
        <MenuItem icon={ScrollText} onClick={openHandouts}>
          Handouts
        </MenuItem>
        {table.mayEnterDice.value && (
          <MenuItem icon={Dices} onClick={openRealDice}>
            Enter real dice
          </MenuItem>
        )}
      </section>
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
        {table.member.role !== "spectator" && (
          <MenuItem icon={Bell} onClick={openAlerts}>
            Chime and notifications
          </MenuItem>
        )}
        <MenuItem icon={Smartphone} onClick={openOwnLink}>
          Open on another device
        </MenuItem>
        <MenuItem icon={Keyboard} onClick={() => openDialog(<KeysDialog />)}>
          Keyboard
        </MenuItem>
        <MenuItem icon={House} onClick={() => location.assign("/")}>
          Front page
        </MenuItem>
      </section>
      <IconCredit />
    </Dialog>
  );
}
