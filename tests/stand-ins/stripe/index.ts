import { createHmac, randomBytes } from "node:crypto";
import { startWebSite } from "../web-site";
import { createAccount } from "./account";
import { createApi, parseForm, Refusal } from "./api";
import { createPages } from "./pages";

const API_VERSION = "2026-12-16.endive";

export function signedEvent(event, secret: string, at = Date.now()) {
  // Indented, as Stripe's are: a signature that is checked against parsed and rewritten JSON fails.
  const body = JSON.stringify(event, null, 2);
  const t = Math.floor(at / 1000);
  const v1 = createHmac("sha256", secret).update(`${t}.${body}`).digest("hex");
  return { method: "POST", body, headers: { "stripe-signature": `t=${t},v1=${v1}` } };
}

function replyTo(work: () => unknown) {
  try {
    return { status: 200, body: JSON.stringify(work()) };
  } catch (error) {
    const { message, status = 500, code, type = "api_error" } = error;
    return { status, body: JSON.stringify({ error: { message, code, type } }) };
  }
}

/** Stripe's API, its hosted pages and its events, on loopback. No event is sent until `deliver` is called. */
export async function startStripe({ live = false, clock = Date.now } = {}) {
  const secretKey = `sk_${live ? "live" : "test"}_${randomBytes(16).toString("hex")}`;
  const account = createAccount(live, clock);
  const api = createApi(account, () => server.url);
  const pages = createPages(account);
  const replies = new Map();
  /** By route. It is given the route's work, to do or to leave, and may throw. */
  const faults = new Map<string, (work: () => unknown) => unknown>();

  function answerApi({ method, headers, body }, { pathname, search }) {
    const path = pathname.replace("/v1/", "");
    const id = path.split("/").find((segment) => /_(\w{24}|missing)$|^a0p_/.test(segment));
    const route = `${method} ${id ? path.replace(id, ":id") : path}`;
    const work = () => api[route](parseForm(method === "POST" ? body : search), id);
    const key = method === "POST" && headers["idempotency-key"];
    const first = key && replies.get(key);
    // Even a failure is replayed.
    if (first?.request === path + body) return first.reply;
    const reply = replyTo(() => {
      if (headers.authorization !== `Bearer ${secretKey}`) throw new Refusal("Invalid API Key provided", 401);
      if (headers["stripe-version"] !== API_VERSION)
        throw new Refusal(`This stand-in speaks ${API_VERSION}.`);
      if (!api[route]) throw new Refusal(`Unrecognized request URL (${route})`, 404);
      if (first || key?.length > 255)
        throw new Refusal("That key does not fit.", 400, undefined, "idempotency_error");
      return faults.has(route) ? faults.get(route)(work) : work();
    });
    if (key && !first) replies.set(key, { request: path + body, reply });
    return reply;
  }

  const server = await startWebSite((request, response) => {
    const url = new URL(request.url, server.url);
    const [, first, id] = url.pathname.split("/");
    if (first === "v1") {
      const { status, body } = answerApi(request, url);
      // This spares tests the SDK's pauses before it tries again.
      return response.writeHead(status, { "stripe-should-retry": "false" }).end(body);
    }
    const shown = account.get(id) && pages[first]?.(account.get(id), request.method === "POST");
    if (shown?.location) return response.writeHead(303, { location: shown.location }).end();
    response.writeHead(shown ? 200 : 404, { "content-type": "text/html; charset=utf-8" }).end(shown?.html);
  });

  const endpoint = () => account.all("webhook_endpoint")[0];
  /** Takes the waiting events that the endpoint has asked for. */
  const takeEvents = () =>
    account.events.splice(0).filter(({ type }) => endpoint().enabled_events.includes(type));

  return {
    ...account,
    ...{ faults, endpoint, takeEvents },
    env: { STRIPE_SECRET_KEY: secretKey, STRIPE_API_ROOT: server.url },
    close: server.close,
    async deliver(send: (init: RequestInit) => Promise<Response>, events = takeEvents()) {
      for (const event of events) {
        const response = await send(signedEvent(event, endpoint().secret));
        if (!response.ok) throw new Error(`${event.type} got a ${response.status}: ${await response.text()}`);
      }
    },
  };
}
