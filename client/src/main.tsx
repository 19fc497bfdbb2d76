import "./jitless.ts";
import "@fontsource-variable/fraunces/wght.css";
import "@fontsource-variable/instrument-sans/wght.css";
import "./design/tokens.css";
import "./design/base.css";
import "./design/controls.css";
import "./design/surfaces.css";
import { type ComponentType, render } from "preact";
import { followTheme } from "./design/theme.ts";

type PageModule = { default: ComponentType<{ room: string }> };

/** For a page that nobody attends, when the server went away half way through loading it. */
function reloadSoon(): Promise<never> {
  return new Promise(() => setTimeout(() => location.reload(), 2_000));
}

/** The first pattern that fits the path wins. Its group is the room's id. */
const routes: [RegExp, () => Promise<PageModule>][] = [
  [/^\/overlay\/([\w-]+)/, () => import("./overlay/overlay-page.tsx").catch(reloadSoon)],
  [/^\/table\/([\w-]+)/, () => import("./table/table-page.tsx")],
  [/^\/join\/([\w-]+)/, () => import("./home/join-page.tsx")],
  [/^/, () => import("./home/front-page.tsx")],
];

followTheme();
// A link that differs only in its token does not load the page again by itself.
addEventListener("hashchange", () => location.reload());

const root = document.getElementById("page");
const [pattern, load] = routes.find(([each]) => each.test(location.pathname)) ?? [];
void load?.().then(
  ({ default: Page }) => root && render(<Page room={pattern?.exec(location.pathname)?.[1] ?? ""} />, root),
);
