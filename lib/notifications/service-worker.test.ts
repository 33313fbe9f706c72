import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import { expect, it, vi } from "vitest";

const SOURCE = readFileSync(new URL("../../public/sw.js", import.meta.url), "utf8");

/** Headless Chromium may show no notification, so the worker is given a scope of the test's own. */
function startWorker(...openPages) {
  const listeners = {};
  const pages = openPages.map((url) => ({ url, focus: vi.fn(async () => {}), postMessage: vi.fn() }));
  const [show, openWindow, fetch] = [vi.fn(async () => {}), vi.fn(), vi.fn(async () => {})];
  const self = {
    location: { origin: "https://a0p.test" },
    offlinePage: () => "offline",
    registration: { showNotification: show },
    clients: { matchAll: async () => pages, openWindow },
    addEventListener: (type, listener) => Object.assign(listeners, { [type]: listener }),
  };
  runInNewContext(SOURCE, { self, fetch, URL, AbortSignal, importScripts() {} });
  const send = (type, event) => new Promise((waitUntil) => listeners[type]({ ...event, waitUntil }));
  return {
    ...{ pages, show, openWindow, fetch },
    open: (path) =>
      new Promise((respondWith) =>
        listeners.fetch({
          request: { mode: "navigate", method: "GET", url: `https://a0p.test${path}` },
          respondWith,
        }),
      ),
    push: (text) => send("push", { data: { json: () => JSON.parse(text) } }),
    tap: () => send("notificationclick", { notification: { ...show.mock.lastCall[1], close() {} } }),
  };
}

it("shows a push, and on a tap opens its page and marks it as read", async () => {
  const worker = startWorker("https://a0p.test/");
  await worker.push(JSON.stringify({ id: "n1", tag: "n1", title: "Tea", body: "It is ready", href: "/c/1" }));
  expect(worker.show.mock.lastCall).toMatchObject(["Tea", { body: "It is ready", tag: "n1" }]);
  expect(worker.pages[0].postMessage).toHaveBeenCalledOnce();
  await worker.tap();
  expect(worker.openWindow.mock.calls).toEqual([["https://a0p.test/c/1"]]);
  expect(worker.fetch.mock.calls).toEqual([["/api/notifications/n1/read", { method: "POST" }]]);
});

it("shows something for a push that it cannot read, and goes to a page that is open already", async () => {
  const worker = startWorker("https://a0p.test/inbox");
  await worker.push("not JSON");
  await worker.tap();
  expect(worker.show.mock.lastCall[0]).toBe("a0p");
  expect(worker.pages[0].focus).toHaveBeenCalledOnce();
  expect(worker.openWindow).not.toHaveBeenCalled();
});

it("opens no other site", async () => {
  const worker = startWorker();
  await worker.push(JSON.stringify({ href: "//else.test/" }));
  await worker.tap();
  expect(worker.openWindow.mock.calls).toEqual([["/inbox"]]);
});

it.each([
  ["/c/1", 500, 503, "offline"],
  ["/c/1", 500, undefined, "offline"],
  ["/c/1", 502, 200, "offline"],
  ["/c/1", 500, 200, { status: 500 }],
  ["/c/1", 404, 503, { status: 404 }],
  ["/api/chat", 500, 503, { status: 500 }],
])("for %s answered with %s while health is %s, shows %o", async (path, status, health, shown) => {
  const worker = startWorker();
  worker.fetch.mockImplementation(async (asked) => {
    if (asked !== "/api/health") return { status };
    return health ? { status: health } : Promise.reject(new TypeError("Failed to fetch"));
  });
  expect(await worker.open(path)).toEqual(shown);
});
