// The tests use a real browser, Redis and proxy. This installs whichever is missing, or says what to install.
import { spawnSync } from "node:child_process";
import which from "which";
import { findChromium } from "./chromium.mjs";

const missing = [
  !findChromium() && "chromium",
  ...["redis-server", "caddy"].filter((program) => !which.sync(program, { nothrow: true })),
].filter(Boolean);

function asRoot(...command) {
  const [program, ...args] = process.getuid?.() === 0 ? command : ["sudo", "--non-interactive", ...command];
  return spawnSync(program, args, { stdio: "inherit" }).status === 0;
}

if (missing.length > 0) {
  console.log(`Installing ${missing.join(" and ")} for the tests...`);
  const install = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "install", "--yes", "--no-install-recommends"];
  if (!(asRoot("apt-get", "update") && asRoot(...install, ...missing))) {
    console.error(`The tests need ${missing.join(" and ")}, which could not be installed from here.`);
    console.error(`On Debian or Ubuntu: sudo apt-get install ${missing.join(" ")}`);
    if (missing.includes("chromium"))
      console.error("If Chromium or Chrome is installed elsewhere, set CHROMIUM to its path.");
    process.exit(1);
  }
}
