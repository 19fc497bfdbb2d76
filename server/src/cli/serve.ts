import { parseArgs } from "node:util";
import { setFlagsFromString } from "node:v8";
import { publicUrlOf } from "../http/addresses.ts";
import { startServer } from "../server.ts";
import { askedToStop } from "./stopping.ts";
import { configWith, dataOption, type Subcommand } from "./subcommand.ts";

export const serve: Subcommand = {
  usage: "serve [--host [ADDRESS]] [--port PORT] [--data FOLDER]",
  help: `Runs the server. It listens on this machine only, unless --host is given.
--host alone listens on every network. The defaults come from HOST, PORT and AFFRAY_DATA.`,
  async run(args) {
    const isBareHost = (arg: string, index: number): boolean =>
      arg === "--host" && (args[index + 1] ?? "-").startsWith("-");
    const { values } = parseArgs({
      args: args.map((arg, index) => (isBareHost(arg, index) ? "--host=0.0.0.0" : arg)),
      options: { host: { type: "string" }, port: { type: "string" }, ...dataOption },
    });
    const config = configWith(values);
    // Left alone, V8 marks the whole heap whenever it has grown by a tenth, which under load is every few seconds.
    setFlagsFromString("--heap-growing-percent=60");
    const stopping = askedToStop();
    const server = await startServer(config).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== "EADDRINUSE") throw error;
      throw new Error(`Port ${config.port} is in use. Stop what is using it, or choose another with --port.`);
    });
    const { origin, reach } = publicUrlOf(config, server.port);
    console.log(`Affray is ready: ${server.url}`);
    console.log(
      reach === "this-machine"
        ? "Only this machine can reach it. To let friends on your network in, add --host (npm start -- --host)."
        : `Others reach it at ${origin}`,
    );
    console.log(`Tables are kept in ${config.redisUrl ? "Redis" : config.dataFolder}`);
    await stopping;
    await server.close();
    process.exit();
  },
};
