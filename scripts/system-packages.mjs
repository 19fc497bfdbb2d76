// The tests use real browsers, Redis and proxies. This installs whichever is missing, or says what to install.
import { spawnSync } from "node:child_process";
import which from "which";
import { findChromium } from "./chromium.mjs";

/** Each program, and its Debian package. */
const packages = {
  "firefox-esr": "firefox-esr",
  WebKitWebDriver: "webkit2gtk-driver",
  Xvfb: "xvfb",
  "redis-server": "redis-server",
  caddy: "caddy",
  openssl: "openssl",
  python3: "python3",
};

const missing = [
  !findChromium() && "chromium",
  ...Object.entries(packages).map(([program, name]) => !which.sync(program, { nothrow: true }) && name),
].filter(Boolean);

function asRoot(...command) {
  const [program, ...args] = process.getuid?.() === 0 ? command : ["sudo", "--non-interactive", ...command];
  return spawnSync(program, args, { stdio: "inherit" }).status === 0;
}

if (missing.length > 0) {
  console.log(`Installing ${missing.join(", ")} for the tests...`);
  const install = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "install", "--yes", "--no-install-recommends"];
  if (!(asRoot("apt-get", "update") && asRoot(...install, ...missing))) {
    console.error(`The tests need ${missing.join(", ")}, which could not be installed from here.`);
    console.error(`On Debian: sudo apt-get install ${missing.join(" ")}`);
    if (missing.includes("chromium"))
      console.error("If Chromium or Chrome is installed elsewhere, set CHROMIUM to its path.");
    process.exit(1);
  }
}
