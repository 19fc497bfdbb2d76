import type { Theme } from "../design/theme.ts";

export const panelLabels = { board: "Board", order: "Turn order", party: "Party bars", roll: "Latest roll" } as const;
export type Panel = keyof typeof panelLabels;
export const allPanels: readonly Panel[] = ["board", "order", "party", "roll"];

const scales = { least: 0.5, most: 3 };

interface OverlayOptions {
  panels: readonly Panel[];
  scale: number;
  theme: Theme;
}

/** Nobody is there to read an error, so what makes no sense gives way to its default. */
export function parseOverlayOptions(query: string): OverlayOptions {
  const given = new URLSearchParams(query.toLowerCase());
  const named = given.getAll("panels").flatMap((list) => list.split(/[\s,]+/));
  const panels = allPanels.filter((panel) => named.includes(panel));
  const [, number = "1", percent] = /^(\d*[.,]?\d+)(%?)$/.exec(given.get("scale")?.trim() ?? "") ?? [];
  const scale = Number(number.replace(",", ".")) / (percent ? 100 : 1);
  return {
    panels: panels.length > 0 ? panels : allPanels,
    scale: Math.min(scales.most, Math.max(scales.least, scale)),
    theme: given.get("theme") === "light" ? "light" : "dark",
  };
}

export function formatOverlayOptions({ panels, scale, theme }: OverlayOptions): string {
  return `?panels=${panels.join(",")}&scale=${scale}&theme=${theme}`;
}
