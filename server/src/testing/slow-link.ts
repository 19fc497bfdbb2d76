import { connect, createServer } from "node:net";
import { onTestFinished } from "vitest";
import { listenOnLoopback } from "./ports.ts";

const packetBytes = 1_400;
const tickMs = 10;

/**
 * A poor network between a client and `origin`, until the test ends. Its connections share the bandwidth in each
 * direction by turns, and all that they carry takes half the round trip to arrive.
 */
export async function slowLink(origin, { kbitPerSecond = 400, roundTripMs = 300 } = {}) {
  const sockets = new Set();
  const [up, down] = [[], []];
  let stalledUntil = 0;

  function carry(from, to, lanes) {
    const lane = { to, packets: [] };
    const queue = (bytes) => lane.packets.push({ bytes, due: performance.now() + roundTripMs / 2 });
    lanes.push(lane);
    sockets.add(from);
    from.on("data", (bytes) => {
      for (let at = 0; at < bytes.length; at += packetBytes) queue(bytes.subarray(at, at + packetBytes));
    });
    from.on("error", () => {}).once("close", () => queue(null));
  }

  function pump(lanes, onBytes = () => {}) {
    let freeAt = 0;
    return setInterval(() => {
      const now = performance.now();
      freeAt = Math.max(freeAt, now - 5 * tickMs);
      while (now >= stalledUntil && freeAt <= now) {
        const index = lanes.findIndex(({ packets }) => packets[0]?.due <= now);
        if (index < 0) return;
        const [lane] = lanes.splice(index, 1);
        const { bytes } = lane.packets.shift();
        if (!bytes) {
          lane.to.end();
          continue;
        }
        lanes.push(lane);
        lane.to.write(bytes);
        freeAt += (8 * bytes.length) / kbitPerSecond;
        onBytes(bytes.length);
      }
    }, tickMs);
  }

  const server = createServer({ noDelay: true }, (near) => {
    const far = connect({ host: "127.0.0.1", port: new URL(origin).port, noDelay: true });
    near.on("data", (bytes) =>
      link.requests.push(...(/^(GET|POST) \S+/.exec(bytes.toString("latin1"))?.slice(0, 1) ?? [])),
    );
    carry(near, far, up);
    carry(far, near, down);
  });
  const near = `http://127.0.0.1:${await listenOnLoopback(server)}`;
  const link = {
    /** The method and path of each HTTP request. */
    requests: [],
    bytesDown: 0,
    /** One of the server's addresses, as it is reached over this link. */
    to: (address) => address.replace(origin, near),
    /** Nothing arrives for this long from now. */
    stall(ms) {
      stalledUntil = performance.now() + ms;
    },
  };
  const pumps = [
    pump(up),
    pump(down, (count) => {
      link.bytesDown += count;
    }),
  ];
  onTestFinished(() => {
    for (const timer of pumps) clearInterval(timer);
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return link;
}
