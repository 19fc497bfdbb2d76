// A service worker for overlays. OBS may start before the server does, and never retries a page that failed to load.
// A tunnel that is down answers with an error page of its own, often a 404.

const waiting = "<!doctype html><title>Affray</title><script>setTimeout(() => location.reload(), 2000)</script>";

async function pageFor(request) {
  const page = await fetch(request).catch(() => undefined);
  return page && page.status < 400 ? page : new Response(waiting, { headers: { "content-type": "text/html" } });
}

addEventListener("install", () => self.skipWaiting());
addEventListener("fetch", (event) => {
  if (event.request.mode === "navigate") event.respondWith(pageFor(event.request));
});
