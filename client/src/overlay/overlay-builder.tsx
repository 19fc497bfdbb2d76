import "./overlay-builder.css";
import type { Sharing } from "@affray/shared/protocol/calls";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../design/dialog.tsx";
import { Checkbox, SelectField } from "../design/fields.tsx";
import { SecretLink } from "../design/secret-link.tsx";
import { allPanels, formatOverlayOptions, type Panel, panelLabels, parseOverlayOptions } from "./overlay-options.ts";

const scaleChoices = [0.75, 1, 1.25, 1.5, 2].map((scale) => ({ value: String(scale), label: `${scale * 100}%` }));
const themeChoices = [
  { value: "dark", label: "Dark" },
  { value: "light", label: "Light" },
] as const;

export function OverlayBuilder({ sharing }: { sharing: Sharing }): JSX.Element {
  const [options, setOptions] = useState(() => parseOverlayOptions(""));
  const link = new URL(sharing.links.overlay);
  link.search = formatOverlayOptions(options);

  function toggle(panel: Panel, isOn: boolean): void {
    const panels = allPanels.filter((each) => (each === panel ? isOn : options.panels.includes(each)));
    setOptions({ ...options, panels: panels.length > 0 ? panels : options.panels });
  }

  return (
    <Dialog title="Stream overlay" shape="wide">
      <div class="overlay-preview">
        {/* From this page's own origin, which is the only one that it may frame. */}
        <iframe key={link.search} title="Preview of the overlay" src={link.href.slice(link.origin.length)} inert />
      </div>
      <fieldset class="overlay-choices">
        <legend class="unseen">Panels</legend>
        {allPanels.map((panel) => (
          <Checkbox
            key={panel}
            label={panelLabels[panel]}
            value={options.panels.includes(panel)}
            onChange={(isOn) => toggle(panel, isOn)}
          />
        ))}
      </fieldset>
      <div class="overlay-settings">
        <SelectField
          label="Scale"
          choices={scaleChoices}
          value={String(options.scale)}
          onChange={(scale) => setOptions({ ...options, scale: Number(scale) })}
        />
        <SelectField
          label="Theme"
          choices={themeChoices}
          value={options.theme}
          onChange={(theme) => setOptions({ ...options, theme })}
        />
        <SecretLink label="Overlay link" link={link.href} />
      </div>
      <p class="muted">
        In OBS, add a Browser source as large as your canvas and paste the link. It shows only what spectators see.
        {sharing.reach === "this-machine" && " It works on this machine only."}
      </p>
    </Dialog>
  );
}
