import { beforeEach, expect } from "vitest";
import { until } from "./chat";
import { query } from "./database";
import { forgetRhythm } from "./rhythm";

export const MINUTE = 60_000;

/** Schedules and the inbox of `withChatApp`'s app, as a program would use them. Each test begins with neither. */
export function withSchedules(the) {
  async function send(method, path, json) {
    const response = await the.app.api(path, { method, json });
    const reply = await response.json();
    return response.ok ? reply : { refused: response.status, ...reply.error };
  }
  const sql = (text, values) => query(the.app.databaseUrl, text, values);
  const idle = () => until(async () => (await sql("select from runs where ended_at is null")).length === 0);
  const my = {
    send,
    sql,
    idle,
    list: async () => (await send("GET", "/api/schedules")).schedules,
    read: ({ id }) => send("GET", `/api/schedules/${id}`),
    patch: ({ id }, json) => send("PATCH", `/api/schedules/${id}`, json),
    runNow: ({ id }) => send("POST", `/api/schedules/${id}/run`),
    inbox: async () => (await send("GET", "/api/notifications")).notifications,
    outcomes: async (schedule) => (await my.read(schedule)).lastRuns.map(({ outcome }) => outcome),
    async add(trigger, action = { kind: "notify" }, more = {}) {
      const made = await send("POST", "/api/schedules", { name: "Mine", trigger, action, ...more });
      expect(made).not.toHaveProperty("refused");
      return made;
    },
    setClock(instant) {
      the.app.time.now = Date.parse(instant);
    },
    /** Moves the clock on, and waits for the runs that this starts. */
    async pass(minutes) {
      await the.app.tick(the.app.time.now + minutes * MINUTE);
      await idle();
    },
  };
  beforeEach(async () => {
    for (const { id } of await my.list()) await send("DELETE", `/api/schedules/${id}`);
    await sql("delete from notifications; delete from settings; delete from push_devices");
    await forgetRhythm(the.app);
    my.setClock("2027-01-04T06:00Z");
  });
  return my;
}
