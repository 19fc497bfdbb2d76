import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { findChromium } from "../../../scripts/chromium.mjs";
import { ServerProcess } from "../../../server/src/testing/servers.ts";

export const desktop = { viewport: { width: 1440, height: 900 } };
export const phone = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/**
 * Chromium draws its address bar's menus as pages, which costs nearly a second of CPU for each window. The switch that
 * stops it replaces Playwright's own, so the others here are those that Playwright turns off.
 */
const disabledFeatures = `WebUIOmniboxPopup WebUIOmniboxAimPopup AimEnabled AvoidCorsURLLoaderRestartOnRedirect
  AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose HttpsFirstBalancedModeAutoEnable HttpsUpgrades
  LensOverlay MediaRouter NetworkTimeServiceQuerying OptimizationHints PaintHolding PreconnectToSearch
  SuppressFullscreenFromUnfocusedView ThirdPartyStoragePartitioning`.split(/\s+/);

/** One built server and one browser for a test file. A page error or a broken security policy fails its test. */
export function useBrowser({ startServer = () => ServerProcess.start(), browserArgs = [] } = {}) {
  const site = {
    server: undefined,
    browser: undefined,
    /** Opens a link or a path in a browser profile of its own. */
    async open(address, options = desktop) {
      const context = await site.browser.newContext({ baseURL: site.server.url, reducedMotion: "reduce", ...options });
      context.setDefaultTimeout(30_000);
      const faults = [];
      context.on("weberror", (fault) => faults.push(fault.error().stack));
      await context.exposeFunction("reportViolation", (text) => faults.push(text));
      await context.addInitScript(() =>
        addEventListener("securitypolicyviolation", (event) =>
          window.reportViolation(`${event.violatedDirective} blocked ${event.blockedURI} in ${event.sourceFile}`),
        ),
      );
      onTestFinished(async () => {
        await context.close();
        expect(faults).toEqual([]);
      });
      const page = await context.newPage();
      await page.goto(address);
      return page;
    },
  };
  beforeAll(async () => {
    [site.server, site.browser] = await Promise.all([
      startServer(),
      chromium.launch({
        executablePath: findChromium(),
        args: [`--disable-features=${disabledFeatures}`, ...browserArgs],
      }),
    ]);
  });
  afterAll(() => Promise.all([site.browser?.close(), site.server?.stop()]));
  return site;
}

/** Types into whatever has the focus, key by key, and presses Enter. */
export async function enter(page, text) {
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
}

export async function fromMenu(page, name) {
  await button(page, "Menu").click();
  await button(page.getByRole("dialog"), name).click();
  return page.getByRole("dialog").last();
}

export function button(scope, name) {
  return scope.getByRole("button", { name, exact: typeof name === "string" });
}

/** Whether a finger on the middle of it would land on it, and not on something that covers it. */
export function isUncovered(locator) {
  return locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });
}

/** Where a point of the board, in squares, is on the screen. */
export function screenPoint(page, point) {
  return page.locator("[data-world][transform]").evaluate((world, [x, y]) => {
    const onScreen = new DOMPoint(x, y).matrixTransform(world.getScreenCTM());
    return [onScreen.x, onScreen.y];
  }, point);
}

export async function clickSquare(page, [x, y]) {
  await page.mouse.click(...(await screenPoint(page, [x + 0.5, y + 0.5])));
}

export async function tapSquare(page, [x, y]) {
  await page.touchscreen.tap(...(await screenPoint(page, [x + 0.5, y + 0.5])));
}

/** Drags the mouse between two points, in squares. */
export async function drag(page, from, to) {
  await page.mouse.move(...(await screenPoint(page, from)));
  await page.mouse.down();
  await page.mouse.move(...(await screenPoint(page, to)), { steps: 3 });
  await page.mouse.up();
}

const axeSource = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** What axe-core objects to on the page as it stands. */
export async function violationsOn(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axeSource);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
  );
}
