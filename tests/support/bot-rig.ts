import { afterEach, expect, vi } from "vitest";

export const plain = (text: string, buttons = undefined) => ({ text, plain: text, buttons });

export const BUTTONS = [
  { label: "Allow", data: "yes", style: "primary" },
  { label: "Deny", data: "no" },
];

export const until = (check) => vi.waitFor(check, { timeout: 10_000, interval: 5 });

/** Gives a function that opens an adapter on a new stand-in, with a line that records. A test that breaks a rule fails. */
export function botRigs(chatApp, start) {
  const rigs = [];
  afterEach(async () => {
    vi.useRealTimers();
    for (const { app, stop } of rigs.splice(0)) {
      await stop();
      await app.close();
      expect(app.violations).toEqual([]);
    }
  });

  return async (mode = "connect", prepare = (_app) => {}) => {
    const app = await start();
    prepare(app);
    const setup = {
      mode,
      values: app.values,
      apiRoot: app.rootEnv[chatApp.apiRootEnv],
      webhookUrl: mode === "webhook" ? "https://a0p.example/hook" : undefined,
      secret: "unused",
    };
    const bot = await chatApp.open(setup);
    const self = await bot.identify();
    const [heard, notes, states] = [[], [], []];
    const line = {
      kept: undefined,
      hear: async (one) => void heard.push(one),
      note: (kind) => void notes.push(kind),
      connected: async (resumed) => void states.push(resumed ? "resumed" : "connected"),
      interrupted: (why) => void states.push(why),
      async keep(state) {
        line.kept = JSON.parse(JSON.stringify(state));
      },
    };
    const post = ({ headers, body }) =>
      bot.answerWebhook(self, { headers: new Headers(headers), body: Buffer.from(body) }, line);
    if (mode === "webhook") app.useWebhook(post);

    let holder: AbortController;
    const rig = {
      ...{ app, setup, bot, self, line, heard, notes, states, post },
      ada: app.person("Ada"),
      /** Resolves with what `listen` threw, if anything. */
      ended: undefined,
      async listen() {
        const before = states.length;
        holder = new AbortController();
        rig.ended = bot.listen(self, line, holder.signal).catch((error) => error);
        await until(() => expect(states.length).toBeGreaterThan(before));
      },
      stop() {
        holder?.abort();
        return rig.ended;
      },
      /** What the adapter makes of a delivery, if anything. */
      async hears(delivery) {
        const before = heard.length;
        await delivery.acknowledged;
        await app.gateway?.caughtUp();
        return heard[before];
      },
    };
    rigs.push(rig);
    await rig.listen();
    return rig;
  };
}
