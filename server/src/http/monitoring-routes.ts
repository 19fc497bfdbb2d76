import { refuse } from "@affray/shared/refusal";
import type { Api, Services } from "./api.ts";
import { bears } from "./gate.ts";

const probeLifeMs = 500;
const probePatienceMs = 2_000;

/** Health, readiness and metrics. */
export function addMonitoringRoutes(api: Api, { config, directory, store, cluster, metrics }: Services): void {
  const stopping = refuse("unavailable", "This process is starting or shutting down.");
  api.get("/healthz", () => (directory.isOpen ? { ok: true } : stopping));

  // Anyone may ask, so callers share one probe, and asking often costs the disk nothing more.
  let probe: Promise<boolean> | undefined;
  api.get("/readyz", async () => {
    if (!directory.isOpen) return stopping;
    probe ??= new Promise<boolean>((resolve) => {
      setTimeout(resolve, probePatienceMs, false).unref();
      store.probe().then(resolve, () => resolve(false));
    }).finally(() => {
      setTimeout(() => {
        probe = undefined;
      }, probeLifeMs).unref();
    });
    const isReady = (await probe) && (cluster?.holdsLease ?? true);
    return isReady ? { ok: true } : refuse("unavailable", "The store is away or full.");
  });

  // For a load balancer: it should avoid a process that is cut off from Redis, but a full store can still be read.
  api.get("/readyz/reads", () => {
    if (!directory.isOpen) return stopping;
    return (cluster?.holdsLease ?? true) ? { ok: true } : refuse("unavailable", "The store is away.");
  });

  const { metricsToken } = config;
  if (metricsToken === undefined) return;
  metrics.watch();
  api.get("/metrics", (request, reply) => {
    if (!bears(request, metricsToken)) return refuse("unauthorized", "Metrics need AFFRAY_METRICS_TOKEN.");
    reply.type(metrics.registry.contentType);
    return metrics.registry.metrics();
  });
}
