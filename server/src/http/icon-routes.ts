import { iconsPath, pathOfIcon } from "@affray/shared/protocol/icons";
import { recordOf } from "@affray/shared/protocol/view";
import { refuse } from "@affray/shared/refusal";
import compress from "@fastify/compress";
import { z } from "zod";
import { iconSet } from "../files/images/icon-set.ts";
import type { Api } from "./api.ts";

const caching = "public, max-age=86400";
/** That of a token's initials, which is the same in both themes. */
const ink = "#fffaf0";
const credit = "From game-icons.net, under CC BY 3.0";

/** The art for tokens, one icon at a time. */
export async function addIconRoutes(api: Api): Promise<void> {
  await api.register(compress, { encodings: ["gzip"], globalDecompression: false });
  api.get(iconsPath, (_request, reply) => reply.header("cache-control", caching).send(Object.keys(iconSet().icons)));

  api.get(pathOfIcon(":name"), { schema: { params: z.object({ name: z.string() }) } }, ({ params }, reply) => {
    const { icons, aliases = {}, width, height } = iconSet();
    const icon = recordOf(icons, recordOf(aliases, params.name)?.parent ?? params.name);
    if (!icon) return refuse("not-found", `There is no such icon. ${iconsPath} lists them.`);
    const size = `width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"`;
    reply.type("image/svg+xml").header("cache-control", caching);
    return `<svg xmlns="http://www.w3.org/2000/svg" ${size} color="${ink}"><desc>${credit}</desc>${icon.body}</svg>`;
  });
}
