import "./prepare.css";
import { isRefusal } from "@affray/shared/refusal";
import {
  BookMarked,
  BookmarkPlus,
  BrickWall,
  ChartColumn,
  CloudFog,
  CopyPlus,
  FileSpreadsheet,
  Flame,
  Layers,
  MapIcon,
  Mountain,
  Pencil,
  ScanEye,
  Settings,
  UserPlus,
  Users,
} from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../../design/button.tsx";
import { MenuItem, openDialog } from "../../design/dialog.tsx";
import { toast } from "../../design/toasts.tsx";
import { openForecast } from "../forecast/open-forecast.tsx";
import { ToolButton } from "../layout/tool-button.tsx";
import { Corrections } from "../sheet/corrections.tsx";
import { GmButtons } from "../sheet/gm-buttons.tsx";
import { type Seen, useTable } from "../table.ts";
import { CombatantEditor } from "./editor/combatant-editor.tsx";
import { LibraryDialog } from "./library/library-dialog.tsx";
import { RosterDialog } from "./library/roster-dialog.tsx";
import { storeCombatants } from "./library/stored-library.ts";
import { MapDialog } from "./map/map-dialog.tsx";
import { fogTool, groundTool } from "./map/paint-tools.tsx";
import { playersPictureTool } from "./map/players-picture-tool.tsx";
import { sightTool } from "./map/sight-tool.tsx";
import { wallTool } from "./map/wall-tool.tsx";
import { wordsFor } from "./outcome.tsx";
import { PlayersDialog } from "./players-dialog.tsx";
import { ScenesDialog } from "./scenes-dialog.tsx";
import { SettingsDialog } from "./settings-dialog.tsx";
import { copyOf, spawn } from "./spawning.ts";

export { AutoplayBanner, AutoplayButton } from "../autoplay/autoplay-controls.tsx";
export { DamageDialog, RestDialog } from "../forms/harm-and-healing.tsx";
export { PoolCorrections } from "../sheet/corrections.tsx";
export { Stepper } from "../sheet/stepper.tsx";
export { ReturnBanners, TunnelBanner } from "./arrival-banners.tsx";
export { placeArrival } from "./arrival-tool.tsx";
export { moveBrowserLibrary } from "./library/browser-library.ts";
export { GmButtons, PlayersDialog };

const tools = [
  { id: "walls", label: "Walls and doors", icon: BrickWall, tool: wallTool },
  { id: "fog", label: "Fog", icon: CloudFog, tool: fogTool },
  { id: "sight", label: "Sight and light", icon: Flame, tool: sightTool },
];
const ground = { label: "Difficult ground", icon: Mountain, tool: groundTool };
const playersPicture = { label: "See it as the players do", icon: ScanEye, tool: playersPictureTool };

/** In the tool rail beside the board. */
export function PrepareTools(): JSX.Element {
  const { board, scene, view } = useTable();
  const isPartlyUnseen = scene.value === view.value.scene && (board.value.explored || board.value.fog.length > 0);
  return (
    <>
      <Button variant="quiet" icon={MapIcon} label="Map" onClick={() => openDialog(<MapDialog />)} />
      {tools.map((tool) => (
        <ToolButton key={tool.id} {...tool} />
      ))}
      {isPartlyUnseen && <ToolButton id="players-picture" {...playersPicture} />}
      <Button variant="quiet" icon={Layers} label="Scenes" onClick={() => openDialog(<ScenesDialog />)} />
    </>
  );
}

const pages = [
  { label: "Map and board", icon: MapIcon, Page: MapDialog },
  { label: "Scenes", icon: Layers, Page: ScenesDialog },
  { label: "Import a roster", icon: FileSpreadsheet, Page: RosterDialog },
  { label: "Library", icon: BookMarked, Page: LibraryDialog },
  { label: "Players and links", icon: Users, Page: PlayersDialog },
  { label: "Settings", icon: Settings, Page: SettingsDialog },
];

/** In the table's menu. */
export function PrepareMenu(): JSX.Element {
  const table = useTable();
  const items = [
    ...[...tools, ground, playersPicture].map(({ tool, ...item }) => ({
      ...item,
      onClick: () => (table.tool.value = tool(table)),
    })),
    { label: "Forecast the fight", icon: ChartColumn, onClick: () => openForecast(table.scene.value) },
    ...pages.map(({ Page, ...item }) => ({ ...item, onClick: () => openDialog(<Page />) })),
  ];
  return (
    <>
      {items.map(({ label, icon, onClick }) => (
        <MenuItem key={label} {...{ icon, onClick }}>
          {label}
        </MenuItem>
      ))}
    </>
  );
}

/** On a board with nobody on it yet: what to do first. */
export function FirstSteps(): JSX.Element | null {
  const table = useTable();
  if (table.combatants.value.length > 0 || table.tool.value) return null;
  const hasMap = table.board.value.image !== undefined;
  return (
    <section class="card prepare-first-steps stack" aria-label="First steps">
      <h2>{hasMap ? "Now, who is fighting?" : "Set the scene"}</h2>
      <div class="row">
        {!hasMap && (
          <Button icon={MapIcon} onClick={() => openDialog(<MapDialog />)}>
            Choose a map
          </Button>
        )}
        <Button icon={UserPlus} onClick={() => editCombatant()}>
          Create a combatant
        </Button>
        <Button icon={FileSpreadsheet} onClick={() => openDialog(<RosterDialog />)}>
          Import a roster
        </Button>
        <Button icon={BookMarked} onClick={() => openDialog(<LibraryDialog />)}>
          Open your library
        </Button>
      </div>
    </section>
  );
}

/** The GM's part of a combatant's sheet. */
export function CombatantTools({ combatant }: { combatant: Seen }): JSX.Element {
  const table = useTable();
  async function duplicate(): Promise<void> {
    const added = await spawn(table, copyOf(table, combatant), { near: combatant.at });
    if (isRefusal(added)) toast(added.error.message);
  }
  const keep = async (): Promise<void> => toast(wordsFor(await storeCombatants(table, [combatant])));
  return (
    <>
      <Corrections combatant={combatant} />
      <GmButtons targets={[combatant]}>
        <Button icon={Pencil} onClick={() => editCombatant(combatant.id)}>
          Edit
        </Button>
        <Button icon={CopyPlus} onClick={duplicate}>
          Duplicate
        </Button>
        <Button icon={BookmarkPlus} label="Keep in the library" onClick={keep}>
          Keep
        </Button>
      </GmButtons>
    </>
  );
}

/** Opens the editor for that combatant, or for a new one. */
export function editCombatant(id?: string): void {
  openDialog(<CombatantEditor id={id} />);
}
