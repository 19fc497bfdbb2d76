import "./jitless.ts";
import "@fontsource-variable/fraunces/wght.css";
import "@fontsource-variable/instrument-sans/wght.css";
import "./design/tokens.css";
import "./design/base.css";
import "./design/controls.css";
import "./design/surfaces.css";
import { type ComponentType, type JSX, render } from "preact";
import { Notice } from "./design/notice.tsx";
import { reloadOnceServed } from "./design/page-code.ts";
import { followTheme } from "./design/theme.ts";

type PageModule = { default: ComponentType<{ room: string }> };

/** The first pattern that fits the path wins. Its group is the room's id. */
const routes: [RegExp, () => Promise<PageModule>][] = [
  [/^\/overlay\/([\w-]+)/, () => import("./overlay/overlay-page.tsx")],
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
  (error: unknown) => {
    // An overlay is on somebody's stream, where nothing is better than a notice.
    if (root && !location.pathname.startsWith("/overlay/")) render(<Unloaded error={error} />, root);
    return reloadOnceServed();
  },
);

function Unloaded({ error }: { error: unknown }): JSX.Element {
  return (
    <Notice title="This page did not load">
      <p>It keeps trying by itself. If this lasts, the browser may be too old.</p>
      <p class="fault">{String(error)}</p>
    </Notice>
  );
}
