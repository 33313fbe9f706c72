// Caches nothing, so no private data can outlive a sign-out. It replaces the browser's error page, and shows pushes.

const OFFLINE_PAGE = `<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>a0p cannot be reached</title>
<body style="margin:0;height:100dvh;display:grid;place-content:center;justify-items:center;text-align:center;background:#111213;color:#ecedee;font:16px/1.5 system-ui">
<h1 style="margin:0;font-size:1.125rem">a0p cannot be reached</h1>
<p style="max-width:20rem;color:#a0a4aa">Check your connection, and that the server is running. Your conversations are safe there.</p>
<a href="" style="padding:.625rem 1rem;border-radius:.75rem;background:#7fdcbb;color:#08211a;text-decoration:none">Try again</a>`;

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("fetch", (event) => {
  if (event.request.mode !== "navigate" || event.request.method !== "GET") return;
  const offline = () =>
    new Response(OFFLINE_PAGE, { status: 503, headers: { "content-type": "text/html; charset=utf-8" } });
  event.respondWith(fetch(event.request).catch(offline));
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
