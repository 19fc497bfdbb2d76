import { createRequire } from "node:module";
import type { IconifyJSON } from "@iconify-json/game-icons";

const require = createRequire(import.meta.url);

/** Read when it is first asked for, since it is 6 MB that a server for bots never needs. */
export const iconSet = (): IconifyJSON => require("@iconify-json/game-icons/icons.json");
