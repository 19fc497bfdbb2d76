import { ServerProcess } from "@affray/server/testing/servers";
import { standInPrograms, startEdge } from "@affray/server/testing/tunnels";
import { afterAll, expect, test } from "vitest";
import { button, desktop, drag, enter, phone, useBrowser, violationsOn } from "../testing/browser.ts";
import { logLine } from "../testing/tables.ts";

const programs = standInPrograms({ cloudflared: "working" });
const edge = await startEdge(programs);
const site = useBrowser({
  startServer: () => ServerProcess.start({ env: { PATH: programs.path, AFFRAY_RATE_LIMITS: "on" } }),
  browserArgs: [
    `--host-resolver-rules=MAP *.trycloudflare.com 127.0.0.1:${edge.port}`,
    "--no-proxy-server",
    "--ignore-certificate-errors",
  ],
});
afterAll(() => edge.close());

/** The invite link, once it leads through the latest tunnel. The dialog stays open. */
async function inviteFrom(gm) {
  await gm.getByText("These links work from anywhere on the internet.").waitFor();
  await button(gm, "Show invite link").click();
  const box = gm.getByRole("textbox", { name: "Invite link" });
  await expect.poll(() => box.inputValue()).toContain(`https://${programs.runs().at(-1).host}/join/`);
  return box.inputValue();
}

async function askAs(name, invite, screen) {
  const page = await site.open(invite, screen);
  await button(page, name).click();
  return { page, code: await page.getByText(/^\d{4}$/).innerText() };
}

test("on a second evening, at a new address and with every browser wiped, all get their own back", async () => {
  let gm = await site.open(site.server.operatorLink);
  await button(gm.getByRole("listitem", { name: "Crimson Blues" }), "Try a sample fight").click();
  await button(gm, "Invite players").click();
  await button(gm, "Share on the internet").click();
  const firstInvite = await inviteFrom(gm);
  await button(gm, "Close").click();

  const characters = { Sam: "Ilse", Kit: "Brandt" };
  const players = [];
  for (const [name, character] of Object.entries(characters)) {
    const page = await site.open(firstInvite);
    await page.getByLabel("Your name").click();
    await enter(page, name);
    await button(page.getByRole("dialog"), new RegExp(character)).click();
    await logLine(gm, `${name} plays ${character}`).waitFor();
    players.push(page);
  }
  await drag(players[0], [6.5, 7.5], [8.5, 7.5]);
  await logLine(gm, "Ilse moves 2 squares").waitFor();
  for (const page of [gm, ...players]) await page.context().close();

  site.server.env.AFFRAY_SHARE = "on";
  await site.server.restart("SIGINT");

  gm = await site.open(site.server.operatorLink);
  const listed = gm.getByRole("region", { name: "Tables on this server" });
  expect(await listed.innerText()).toMatch(/Raid on Lock Nine\s+Crimson Blues · [\d.]+ KB.*\s+Sam, Kit/);
  expect(gm.url()).not.toContain("#");
  expect(await violationsOn(gm)).toEqual([]);
  await button(listed, /Open as GM/).click();
  await logLine(gm, "Ilse moves 2 squares").waitFor();
  await button(gm, "Invite players").click();
  const invite = await inviteFrom(gm);
  expect(new URL(invite).host).not.toBe(new URL(firstInvite).host);

  const stranger = await askAs("Sam", invite, desktop);
  const sam = await askAs("Sam", invite, desktop);
  const kit = await askAs("Kit", invite, phone);
  const bannerOf = ({ code }) => gm.locator(".banner", { hasText: code });
  await button(bannerOf(stranger), "Refuse").click();
  await stranger.page.getByText("The GM did not let you in.").waitFor();
  await kit.page.reload();
  for (const asker of [sam, kit]) await button(bannerOf(asker), "Let in").click();
  for (const [name, { page }] of Object.entries({ Sam: sam, Kit: kit })) {
    await page.getByRole("region", { name: "Actions" }).getByText(characters[name]).first().waitFor();
    await gm
      .getByRole("listitem")
      .filter({ hasText: new RegExp(`${name}${characters[name]}.*Online`) })
      .waitFor();
  }
  expect(await gm.getByRole("list", { name: "At the table" }).getByRole("listitem").count()).toBe(3);
  await button(gm, "Close").click();
  await drag(sam.page, [8.5, 7.5], [7.5, 7.5]);
  await logLine(gm, "Ilse moves 1 square").waitFor();

  await stranger.page.goto(new URL(invite).origin);
  await button(stranger.page.getByRole("listitem", { name: "Crimson Blues" }), "New table").click();
  await stranger.page.getByText("This server needs a key").waitFor();
  expect(await stranger.page.getByText("Raid on Lock Nine").count()).toBe(0);

  process.kill(programs.runs().at(-1).pid);
  await gm.getByText("The tunnel is back, at a new address.").waitFor();
});

test("a browser that forbids all storage still takes the operator to a table", async () => {
  const page = await site.open("/");
  await page.addInitScript(() => {
    for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("The operation is insecure.", "SecurityError");
        },
      });
    }
  });
  await page.goto(site.server.operatorLink.replace("#", "?again#"));
  await button(page.getByRole("listitem", { name: "Crimson Blues" }), "New table").click();
  await button(page, "Open your library").click();
  await expect.poll(() => page.getByRole("dialog").innerText()).toContain("Library");
});
