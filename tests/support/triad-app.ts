import { beforeEach } from "vitest";
import { call, rounds } from "../stand-ins/model";
import { openChat, toolsOf } from "./chat";
import { withChatApp } from "./chat-app";
import { setSettings } from "./configure";
import { query } from "./database";

/** A chat app whose engine starts afresh for each test. */
export function withTriadApp(env = undefined) {
  const the = Object.assign(withChatApp(env), {
    get: async (path) => (await the.app.api(path)).json(),
    post: (path, json = {}) => the.app.api(path, { json }),
    set: (settings) => setSettings(the.app, settings),
    sql: (text, values = undefined) => query(the.app.databaseUrl, text, values),
    /** In a new conversation, has the model make one call, and gives that call as it then stands. */
    async use(name, args = {}) {
      the.model.script = rounds(call(name, args), "Done.");
      the.chat = openChat(the.app);
      return toolsOf(await the.chat.say("Go"))[0];
    },
    /** The newest first. */
    async audited(action) {
      const { events } = await the.get("/api/audit?limit=500");
      return events.map((link) => link.event).filter(({ payload }) => payload.action === action);
    },
  });
  beforeEach(async () => {
    await the.get("/api/triad/state");
    await the.sql(
      "delete from settings; delete from engine_states; delete from tensors; delete from approval_rules",
    );
    await the.set({ autoTitles: false });
  });
  return the;
}
