const BROWSERS = [
  ["Edg", "Edge"],
  ["Firefox", "Firefox"],
  ["Chrome", "Chrome"],
  ["Safari", "Safari"],
] as const;
const SYSTEMS = ["iPhone", "iPad", "Android", "Windows", "Mac", "Linux"];

/** Why this browser cannot take pushes as it is, and what to do about it. */
export function pushObstacle(): string | undefined {
  if (!isSecureContext)
    return "Browsers allow push only on https:// pages and on localhost. Open a0p through an HTTPS proxy or tunnel. The inbox works without.";
  if (!("PushManager" in window && "serviceWorker" in navigator && "Notification" in window)) {
    // An iPad calls itself a Mac.
    const isApple = /iPhone|iPad|Mac/.test(navigator.userAgent) && navigator.maxTouchPoints > 1;
    return isApple
      ? "On an iPhone or iPad (iOS 16.4 or newer), tap Share, then “Add to Home Screen”. Open a0p from there, and come back to this page."
      : "This browser does not support push. A private window never does.";
  }
  return Notification.permission === "denied"
    ? "Notifications are blocked for this site. Allow them in the browser's site settings, and reload."
    : undefined;
}

async function currentSubscription() {
  const registration = await navigator.serviceWorker?.getRegistration();
  return registration?.pushManager?.getSubscription();
}

/** The digest by which the server lists this browser, if it is subscribed. */
export async function ownDigest(): Promise<string | undefined> {
  const subscription = await currentSubscription();
  if (!subscription) return undefined;
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(subscription.endpoint));
  return [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The push service then reports the device as gone, and the server deletes it. */
export const unsubscribe = () =>
  currentSubscription()
    .then((subscription) => subscription?.unsubscribe())
    .catch(() => {});

function deviceName({ userAgent }: Navigator): string {
  const browser = BROWSERS.find(([sign]) => userAgent.includes(sign))?.[1] ?? "a0p";
  return `${browser} on ${SYSTEMS.find((system) => userAgent.includes(system)) ?? "a device"}`;
}

/** Undefined if the user does not allow it. Call it straight from a tap, or Safari does not ask. */
export async function subscribe(applicationServerKey: string) {
  if ((await Notification.requestPermission()) !== "granted") return undefined;
  // An earlier subscription may be another user's, or made with another server's key.
  await unsubscribe();
  const { pushManager } = await navigator.serviceWorker.ready;
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  const { p256dh = "", auth = "" } = subscription.toJSON().keys ?? {};
  return { name: deviceName(navigator), endpoint: subscription.endpoint, keys: { p256dh, auth } };
}
