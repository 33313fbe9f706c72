// Caches nothing, so no private data can outlive a sign-out. It replaces the browser's error page, and shows pushes.

importScripts("/offline-page.js");

/** What a proxy answers for a server that is away. */
const GATEWAY_ERRORS = [502, 503, 504];
const HEALTH_MS = 5000;

/** Without its database a0p answers a page with 500, as it does for a fault of that page's own. */
async function isAway({ status }) {
  if (status !== 500) return GATEWAY_ERRORS.includes(status);
  const health = await fetch("/api/health", { signal: AbortSignal.timeout(HEALTH_MS) }).catch(
    () => undefined,
  );
  return !health || GATEWAY_ERRORS.includes(health.status);
}

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("fetch", (event) => {
  if (event.request.mode !== "navigate" || event.request.method !== "GET") return;
  const isPage = !/^\/(api|v1)\//.test(new URL(event.request.url).pathname);
  const unlessAway = async (reply) => (isPage && (await isAway(reply)) ? self.offlinePage() : reply);
  event.respondWith(fetch(event.request).then(unlessAway, self.offlinePage));
});

async function tellPages() {
  const pages = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  for (const page of pages) page.postMessage("inbox");
}

function readMessage(data) {
  try {
    return data?.json() ?? {};
  } catch {
    return {};
  }
}

// Every push must show something, or Safari ends the subscription.
self.addEventListener("push", (event) => {
  const { title = "a0p", body, tag, id, href = "/inbox" } = readMessage(event.data);
  const options = { body, tag, icon: "/icons/icon-192.png", data: { id, href } };
  event.waitUntil(self.registration.showNotification(title, options).then(tellPages));
});

async function openPage(href) {
  const wanted = new URL(href, self.location.origin);
  const url = wanted.origin === self.location.origin ? wanted.href : "/inbox";
  const pages = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  return pages.find((page) => page.url === url)?.focus() ?? self.clients.openWindow(url);
}

self.addEventListener("notificationclick", (event) => {
  const { id, href } = event.notification.data;
  event.notification.close();
  const marked =
    id && fetch(`/api/notifications/${encodeURIComponent(id)}/read`, { method: "POST" }).then(tellPages);
  event.waitUntil(Promise.allSettled([openPage(href), marked]));
});
