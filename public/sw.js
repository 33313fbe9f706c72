// Caches nothing, so no private data can outlive a sign-out. It only replaces the browser's error page.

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
