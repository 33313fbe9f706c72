import { afterAll, beforeAll, beforeEach, expect } from "vitest";
import { startModel } from "../stand-ins/model";
import { startWebhook } from "../stand-ins/webhook";
import { startApp } from "./app";
import { openChat, verifyChain } from "./chat";
import { query } from "./database";

export const MODEL_KEY = "sk-the-key-of-slot-a-0123456789";

/** For one test file: an app, its model and a webhook, and for each test a new conversation and no hooks. */
export function withHooksApp() {
  const the = {
    app: undefined,
    model: undefined,
    webhook: undefined,
    chat: undefined,
    async addHook(points, { name = "Guard", ...rest } = {}) {
      const json = { name, url: `${the.webhook.url}/${name}`, points, ...rest };
      const hook = await (await the.app.api("/api/hooks", { json })).json();
      the.webhook.secrets.set(`/${name}`, hook.secret);
      return hook;
    },
    /** Newest first. */
    audit: async () => (await (await the.app.api("/api/audit")).json()).events,
  };
  beforeAll(async () => {
    the.model = await startModel(undefined, { apiKey: MODEL_KEY });
    the.webhook = await startWebhook();
    the.app = await startApp({ ...the.model.env, A0P_ALLOW_HOSTS: the.webhook.host });
  });
  afterAll(async () => {
    expect(await verifyChain(the.app)).toMatchObject({ valid: true });
    await the.app.stop();
    await Promise.all([the.model.stop(), the.webhook.close()]);
  });
  beforeEach(async () => {
    await query(the.app.databaseUrl, "delete from hooks; delete from settings");
    the.chat = openChat(the.app);
    Object.assign(the.model, { requests: [], plainRequests: [], script: ({ said }) => `Re: ${said}` });
    Object.assign(the.webhook, { deliveries: [], answer: () => undefined });
  });
  return the;
}
