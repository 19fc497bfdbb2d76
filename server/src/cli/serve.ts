import { parseArgs } from "node:util";
import { setFlagsFromString } from "node:v8";
import { startServer } from "../server.ts";
import { startUpLines, tunnelLine } from "./announcements.ts";
import { askedToStop } from "./stopping.ts";
import { configOptions, configWith, type Subcommand } from "./subcommand.ts";

/** What these options mean with no value after them. */
const bareOptions = new Map([
  ["--host", "--host=0.0.0.0"],
  ["--share", "--share=on"],
]);

export const serve: Subcommand = {
  usage: "serve [--share] [--host [ADDRESS]] [--port PORT] [--data FOLDER] [--game FILE]...",
  help: `Runs the server, for this machine only unless told otherwise.
--share opens a tunnel to the internet, with Tailscale Funnel or cloudflared. --host alone listens on every network.
--game adds the game in a ruleset module, for the server and its web pages. Repeat it to add several.
Each environment variable has an option that outranks it, as --public-url does AFFRAY_PUBLIC_URL:
${Object.keys(configOptions)
  .map((flag) => `--${flag}`)
  .join(" ")
  .replace(/(.{80,}?) /g, "$1\n")}`,
  async run(args) {
    const { values } = parseArgs({
      args: args.map((arg, index) => ((args[index + 1] ?? "-").startsWith("-") && bareOptions.get(arg)) || arg),
      options: configOptions,
    });
    const config = configWith(values);
    // Left alone, V8 marks the whole heap whenever it has grown by a tenth, which under load is every few seconds.
    setFlagsFromString("--heap-growing-percent=60");
    const stopping = askedToStop();
    const server = await startServer(config).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== "EADDRINUSE") throw error;
      throw new Error(`Port ${config.port} is in use. Stop what is using it, or choose another with --port.`);
    });
    console.log(startUpLines(server).join("\n"));
    if (server.tunnel.isOn) console.log(tunnelLine(server.tunnel.status));
    server.tunnel.on("change", (status) => console.log(tunnelLine(status)));
    await stopping;
    await server.close();
    process.exit();
  },
};
