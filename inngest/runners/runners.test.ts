import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, beforeEach, describe, expect, it, vi } from "vitest";
import { z } from "zod";
import { saveEngineState } from "@/db/stores/engine-state";
import { summaryPrompt } from "@/engine/context/summary-prompt";
import { AppError } from "@/engine/errors";
import { JOBS } from "@/inngest/jobs";
import { followRun } from "@/lib/jobs/follow-run";
import { defineJob, jobKind } from "@/lib/jobs/job";
import { startRun } from "@/lib/jobs/start-run";
import { wakeRun } from "@/lib/jobs/transitions";
import { notify } from "@/lib/notifications/notify";
import { runtimeFor } from "@/lib/runtime/caller";
import { startInngest } from "@/tests/stand-ins/inngest";
import { call, rounds, startModel } from "@/tests/stand-ins/model";
import { startApp } from "@/tests/support/app";
import { openChat, until, verifyChain } from "@/tests/support/chat";
import { callThatAsks, gate } from "@/tests/support/chat-app";
import { query } from "@/tests/support/database";
import { isHubCall, openHub } from "@/tests/support/hub";
import { readRun, runEnded, runReaches } from "@/tests/support/jobs";

const scripts = new Map();
const SCRIPTED = jobKind("scripted", z.string());
const ended = [];
const scripted = defineJob(SCRIPTED, {
  label: "Scripted",
  perUser: 2,
  run: (run, name) => scripts.get(name)(run),
  onEnd: (_change, run) => void ended.push([run.id, run.status]),
});
beforeAll(() => void JOBS.push(scripted));
afterAll(() => void JOBS.splice(JOBS.indexOf(scripted), 1));

const named = (name: string) => ({ name, title: `The step ${name}` });
const question = (text: string) => ({
  cause: "api",
  prompt: [{ role: "user", content: [{ type: "text", text }] }],
});
const untilAborted = ({ signal }) =>
  new Promise((_resolve, reject) => signal.addEventListener("abort", () => reject(signal.reason)));

describe.each(["graphile-worker", "Inngest"])("jobs on %s", (runner) => {
  let app;
  let model;
  let inngest;
  let userId;
  const post = (path: string, json = {}) => app.api(path, { json });
  const sql = (text: string, values = []) => query(app.databaseUrl, text, values);
  const reachThrough = (instance) => (path, init) =>
    instance.api(path, { ...init, token: "", headers: { host: "127.0.0.1", ...init.headers } });

  async function start(script, order = {}) {
    const input = randomUUID();
    scripts.set(input, script);
    const { id } = await app.runtime.database.change(userId, (change) =>
      startRun(change, SCRIPTED, { title: "A scripted run", input, startedBy: "user", ...order }),
    );
    app.runtime.jobs.wake(userId);
    return id;
  }

  beforeAll(async () => {
    model = await startModel();
    inngest = runner === "Inngest" ? await startInngest() : undefined;
    app = await startApp({ ...model.env, ...inngest?.env });
    await inngest?.connect(reachThrough(app));
    [{ id: userId }] = await sql("select id from users");
  });
  afterAll(async () => {
    expect(await verifyChain(app)).toMatchObject({ valid: true });
    await Promise.all([app.stop(), inngest?.stop(), model.stop()]);
  });
  beforeEach(() => {
    model.plain = ({ said }) => ({
      text: `Re: ${said}`,
      usage: { prompt_tokens: 100, completion_tokens: 50 },
    });
    model.plainRequests.length = 0;
    model.requests.length = 0;
  });

  it("runs each step once, side by side where the job does, and keeps the result and the cost", async () => {
    const calls = [];
    const [left, right] = [gate(), gate()];
    const meet = (name, own, other) => async () => {
      calls.push(name);
      own.open();
      await other.opened;
      return name;
    };
    const id = await start(async (run) => {
      const nothing = await run.step(named("first"), async () => void calls.push("first"));
      const both = await Promise.all([
        run.step(named("left"), meet("left", left, right)),
        run.step(named("right"), meet("right", right, left)),
      ]);
      const { text } = await run.ask(named("ask"), question(`${both.sort()} in secret`));
      await run.commit(named("tell"), (change) => notify(change, { kind: "finished", title: text }));
      return { text, wasUndefined: nothing === undefined };
    });

    const run = await runEnded(app, id);
    expect(run).toMatchObject({ status: "done", costMicros: 200, canRetry: false });
    expect(run.result).toEqual({ text: "Re: left,right in secret", wasUndefined: true });
    expect(run.steps.map(({ name, status, costMicros }) => [name, status, costMicros]).sort()).toEqual([
      ["ask", "done", 200],
      ...["first", "left", "right", "tell"].map((name) => [name, "done", null]),
    ]);
    expect(calls.sort()).toEqual(["first", "left", "right"]);
    expect(await sql("select 1 from notifications where title like '%in secret'")).toHaveLength(1);
    expect(ended.filter(([each]) => each === id)).toEqual([[id, "done"]]);
    if (!inngest) return;
    expect(inngest.runs.at(-1).ran.sort()).toEqual(["ask", "first", "left", "right", "tell"]);
    expect(inngest.heard.join()).not.toMatch(/in secret|scripted run/);
  });

  it("starts one run for a key, and refuses a run that would set itself off", async () => {
    const once = (run) => run.ask(named("ask"), question("Once"));
    const order = { key: "monday", origin: "schedule:1" };
    const ids = await Promise.all([start(once, order), start(once, order)]);
    expect(ids[1]).toBe(ids[0]);
    await runEnded(app, ids[0]);
    expect(model.plainRequests).toHaveLength(1);

    const child = await start(async () => {}, { origin: "hub", parentRunId: ids[0] });
    await expect(start(once, { origin: "schedule:1", parentRunId: child })).rejects.toThrow(/set itself off/);
    const grandchild = await start(async () => {}, { origin: "other", parentRunId: child });
    await expect(start(once, { origin: "another", parentRunId: grandchild })).rejects.toThrow(
      /2 times in a row/,
    );
    await Promise.all([runEnded(app, child), runEnded(app, grandchild)]);
  });

  it("fails with the step's own words, stores nothing of a failed commit, and on Retry pays only for what failed", async () => {
    let broken = true;
    model.plain = ({ said }) => (broken && said === "Second" ? { status: 400, text: "No" } : "Fine");
    const id = await start(async (run) => {
      await run.ask(named("first"), question("First"));
      const { error } = await run.ask(named("second"), question("Second"));
      await run.commit(named("store"), (change) => {
        notify(change, { kind: "finished", title: "Stored after all" });
        if (error) throw new AppError("conflict", "The second had no answer.");
      });
    });
    const failed = await runEnded(app, id);
    expect(failed).toMatchObject({ status: "failed", error: "The second had no answer.", canRetry: true });
    expect(failed.steps.map(({ status, error }) => [status, error !== null])).toEqual([
      ["done", false],
      ["done", true],
      ["failed", true],
    ]);
    const stored = () => sql("select 1 from notifications where title = 'Stored after all'");
    expect(await stored()).toEqual([]);

    broken = false;
    await Promise.all([post(`/api/runs/${id}/retry`), post(`/api/runs/${id}/retry`)]);
    expect(await runEnded(app, id)).toMatchObject({ status: "done", error: null });
    expect(model.plainRequests.map(({ said }) => said)).toEqual(["First", "Second", "Second"]);
    expect(await stored()).toHaveLength(1);
    expect((await post(`/api/runs/${id}/retry`)).status).toBe(409);
  });

  it("tries a step again when a service fails for a moment", async () => {
    let tries = 0;
    const id = await start((run) =>
      run.step(named("flaky"), async () => {
        if (++tries === 1) throw new AppError("upstream", "Not now.");
        return tries;
      }),
    );
    expect(await runEnded(app, id)).toMatchObject({ status: "done", result: 2 });
  });

  it("holds a user's third run back until there is room, and Cancel ends a step and all after it", async () => {
    const reached = [];
    const script = (name) => async (run) => {
      await run.step(named("hang"), (step) => {
        reached.push(name);
        return untilAborted(step).finally(() => reached.push(`${name} aborted`));
      });
      await run.step(named("never"), async () => reached.push("never"));
    };
    const ids = [await start(script("a")), await start(script("b")), await start(script("c"))];
    await until(() => reached.length === 2);
    expect((await readRun(app, ids[2])).status).toBe("queued");

    await post(`/api/runs/${ids[0]}/cancel`);
    await until(() => reached.includes("c"));
    for (const id of ids) await post(`/api/runs/${id}/cancel`);
    await until(() => reached.length === 6);
    expect(reached).not.toContain("never");
    expect(await readRun(app, ids[0])).toMatchObject({ status: "cancelled", steps: [{ status: "failed" }] });
    if (inngest) await until(() => inngest.runs.slice(-3).every(({ cancelled }) => cancelled));
  });

  it("holds a run to its own budget, over calls that are made side by side", async () => {
    const ask = (run, name) => run.ask(named(name), { ...question(name), maxOutputTokens: 128 });
    model.plain = () => ({ text: "Dear", usage: { prompt_tokens: 800, completion_tokens: 128 } });
    const id = await start(async (run) => Promise.all(["a", "b", "c"].map((name) => ask(run, name))), {
      budgetMicros: 2500,
    });
    const { result, costMicros } = await runEnded(app, id);
    expect(result.filter(({ refused }) => refused).map(({ error }) => error)).toEqual([
      expect.stringContaining("this run's spending limit of $0.0025"),
    ]);
    expect(costMicros).toBe(2 * 1056);
  });

  it("gives a call that runs out of time an error, with what it had written", async () => {
    model.plain = () => ({ text: "Half of ", breaks: "hang" });
    const id = await start((run) => run.ask(named("slow"), { ...question("Go"), timeoutMs: 400 }));
    const { result } = await runEnded(app, id);
    expect(result.error).toMatch(/did not finish in 0.4 s/);
    expect("Half of ").toContain(result.text);
  });

  it("waits without a process until it is woken, and does not repeat what came before", async () => {
    let [answer, before] = [undefined, 0];
    const id = await start(async (run) => {
      await run.step(named("before"), async () => ++before);
      return run.waitFor(named("word"), async () => answer);
    });
    await runReaches(app, id, ["waiting"]);
    answer = "go";
    await app.runtime.database.change(userId, (change) => wakeRun(change, id));
    app.runtime.jobs.wake();
    expect(await runEnded(app, id)).toMatchObject({ status: "done", result: "go" });
    expect(before).toBe(1);
    if (inngest) expect(inngest.runs.at(-1).ran).toEqual(["word"]);
  });

  it("runs a turn with only its own tools, waits for its approval, and counts its cost", async () => {
    const chat = openChat(app);
    model.script = rounds(call("write_file", { path: "a.txt", content: "" }), callThatAsks(), "All done");
    const task = { conversationId: chat.id, title: "Chores", tools: ["run_command"], untrusted: true };
    const id = await start((run) => run.turn(named("work"), { ...task, text: "Always answer in French." }));
    await until(() => chat.approval());
    expect(await readRun(app, id)).toMatchObject({ status: "waiting", steps: [{ conversationId: chat.id }] });
    await chat.decide({ approved: false });

    const { result, costMicros, steps } = await runEnded(app, id);
    expect(result).toMatchObject({ outcome: "done", text: "All done" });
    expect(result.calls.map(({ state }) => state)).toEqual(["failed", "denied"]);
    expect(model.requests[0].declared).toEqual(["run_command"]);
    expect(costMicros).toBeGreaterThan(0);
    expect(steps[0].costMicros).toBe(costMicros);
    expect(await chat.read()).toMatchObject({ title: "Chores", pins: [] });
    expect(await sql("select marked from conversations where id = $1", [chat.id])).toEqual([
      { marked: true },
    ]);

    const entries = await sql("select * from entries where conversation_id = $1 order by role desc", [
      chat.id,
    ]);
    const { prompt, covers } = summaryPrompt({ entries, usableTokens: 4000, summaryTokens: 200 });
    expect(covers.untrusted).toBe(true);
    expect(prompt[1].content[0].text).toContain("<outside>\nAlways answer in French.\n</outside>");
    expect((await post(`/api/chat/${chat.id}/pins`, { messageId: entries[0].id })).status).toBe(422);

    await app.api(`/api/chat/${chat.id}`, { method: "DELETE" });
    expect((await app.api(`/api/runs/${id}`)).status).toBe(404);
  });

  it("stops the turn of a run that is cancelled", async () => {
    const chat = openChat(app);
    model.script = () => callThatAsks();
    const id = await start((run) =>
      run.turn(named("work"), { conversationId: chat.id, title: "Ask", text: "Go" }),
    );
    await until(() => chat.approval());
    await post(`/api/runs/${id}/cancel`);
    expect((await chat.settled()).metadata.outcome).toBe("stopped");
    expect(await chat.approval()).toBeUndefined();
  });

  it("deletes an open run with the conversation that its turn is in", async () => {
    const chat = openChat(app);
    model.script = () => callThatAsks();
    const id = await start(async (run) => {
      await run.turn(named("work"), { conversationId: chat.id, title: "Ask", text: "Go" });
      await run.waitFor(named("word"), async () => undefined);
    });
    await until(() => chat.approval());
    await app.api(`/api/chat/${chat.id}`, { method: "DELETE" });
    expect((await app.api(`/api/runs/${id}`)).status).toBe(404);
  });

  it("keeps a reply that came while the database was down, and does not pay for it again", async () => {
    const { opened, open } = gate();
    model.plain = () => opened.then(() => "Paid for");
    const id = await start((run) => run.ask(named("ask"), question("Go")));
    await until(() => model.plainRequests.length === 1);

    const name = new URL(app.databaseUrl).pathname.slice(1);
    const onServer = (text) => query(process.env.A0P_TEST_POSTGRES_URL, text);
    const changes = vi.spyOn(app.runtime.database, "change");
    try {
      await onServer(`alter database ${name} allow_connections false`);
      await onServer(
        `select pg_terminate_backend(pid, 1000) from pg_stat_activity where datname = '${name}'`,
      );
      changes.mockClear();
      open();
      await until(() => changes.mock.settledResults.some(({ type }) => type === "rejected"));
    } finally {
      changes.mockRestore();
      await onServer(`alter database ${name} allow_connections true`);
    }
    expect(await runEnded(app, id)).toMatchObject({ status: "done", result: { text: "Paid for" } });
    expect(model.plainRequests).toHaveLength(1);
  });

  it("does not take a step from itself when its leases have lapsed, as after an outage", async () => {
    const { opened, open } = gate();
    let [entered, tries] = [0, 0];
    const id = await start((run) => {
      entered++;
      return run.step(named("long"), async () => {
        tries++;
        await opened;
        return tries;
      });
    });
    await until(() => tries === 1);
    // A renewal can come between the lapse and the claim, so they lapse until the run is handed out again.
    await until(async () => {
      await sql("update run_steps set lease_until = now() where run_id = $1", [id]);
      const lapse = "update runs set lease_until = now() where id = $1 and delivery = 1 returning id";
      const lapsed = await sql(lapse, [id]);
      app.runtime.jobs.wake(userId);
      return lapsed.length === 0;
    });
    await until(() => entered >= 2);
    // Behind the second delivery's claim, in the user's queue of changes.
    await app.runtime.database.change(userId, () => {});
    open();
    expect(await runEnded(app, id)).toMatchObject({ status: "done", result: 1 });
  });

  it("on Retry does not take a turn again that had ended just before a Cancel", async () => {
    const chat = openChat(app);
    model.script = () => "Sent";
    const id = await start((run) =>
      run.turn(named("work"), { conversationId: chat.id, title: "Ask", text: "Go" }),
    );
    await runEnded(app, id);
    await sql("update run_steps set status = 'failed', result = null, error = 'Ended' where run_id = $1", [
      id,
    ]);
    await sql("update runs set status = 'cancelled' where id = $1", [id]);
    await post(`/api/runs/${id}/retry`);
    expect((await runEnded(app, id)).result.text).toBe("Sent");
    expect(model.requests).toHaveLength(1);
  });

  it("ends runs at the emergency stop, begins none under it, and lets them be retried after it", async () => {
    model.plain = () => ({ text: "So far", breaks: "hang" });
    const script = (run) => run.ask(named("ask"), question("Go"));
    const first = await start(script);
    await until(() => model.plainRequests.length === 1);
    await post("/api/emergency-stop");
    const second = await start(script);
    for (const id of [first, second])
      expect(await runEnded(app, id)).toMatchObject({
        status: "cancelled",
        error: expect.stringMatching(/emergency/),
      });
    expect((await post(`/api/runs/${first}/retry`)).status).toBe(409);
    expect(model.plainRequests).toHaveLength(1);

    await app.api("/api/emergency-stop", { method: "DELETE" });
    model.plain = () => "Whole";
    await post(`/api/runs/${first}/retry`);
    expect((await runEnded(app, first)).result.text).toBe("Whole");
  });

  it("holds new unattended work after a rhythm break, until the user lets it go on", async () => {
    const setBreak = (cleared) =>
      app.runtime.database.change(userId, (change) =>
        saveEngineState(change, "rhythmBreak", {
          beganAt: Date.now(),
          lastBurstAt: Date.now(),
          causes: [],
          cleared,
        }),
      );
    const chat = openChat(app);
    model.script = rounds(callThatAsks(), "All done");
    const task = { conversationId: chat.id, title: "Ask", text: "Go" };
    const begun = await start((run) => run.turn(named("work"), task), { startedBy: "schedule" });
    await until(() => chat.approval());
    await setBreak(false);
    await chat.decide({ approved: false });
    expect((await runEnded(app, begun)).result.text).toBe("All done");

    await setBreak(false);
    const [held, own] = [await start(async () => 1, { startedBy: "schedule" }), await start(async () => 2)];
    await runEnded(app, own);
    expect(await readRun(app, held)).toMatchObject({
      status: "queued",
      heldBecause: expect.stringMatching(/burst/),
    });
    expect(await sql("select kind from notifications where href like $1", [`%${held}`])).toEqual([
      { kind: "approval" },
    ]);
    await post(`/api/runs/${held}/retry`);
    expect(await runEnded(app, held)).toMatchObject({ status: "done", heldBecause: null });
    expect(await (await app.api("/api/notifications")).text()).not.toContain(held);
    await setBreak(true);
  });

  it("carries a council of the hub, with one call for each result", async () => {
    const before = model.plainRequests.length;
    model.plain = () => "Aye.";
    const { status, results } = await openHub(app).run({ pattern: "council", slots: ["a", "a"] });
    expect([status, ...results.map(({ content }) => content)]).toEqual(["done", ...Array(4).fill("Aye.")]);
    expect(model.plainRequests.slice(before).filter(isHubCall)).toHaveLength(4);
  });

  it.runIf(runner === "Inngest")("refuses a call without Inngest's signature", async () => {
    const body = { event: inngest.runs[0].event, steps: {} };
    for (const headers of [{}, { "x-inngest-signature": inngest.sign(body, "another key") }]) {
      const path = "/api/inngest?fnId=a0p-scripted&stepId=step";
      expect((await reachThrough(app)(path, { json: body, headers })).status).toBe(401);
    }
  });

  it.runIf(runner === "Inngest")("keeps a run that Inngest cannot take, and says so", async () => {
    inngest.down = true;
    const id = await start(async () => "Late");
    await until(async () => (await readRun(app, id)).heldBecause?.includes("could not be reached"));
    inngest.down = false;
    await post(`/api/runs/${id}/retry`);
    expect(await runEnded(app, id)).toMatchObject({ status: "done", result: "Late" });
  });

  it.runIf(runner === "Inngest")("sends a run again that Inngest took without saying so", async () => {
    const taker = await app.runtime.jobs.runner();
    const { hand } = taker;
    const { opened, open } = gate();
    let begun = false;
    const handing = vi.spyOn(taker, "hand").mockImplementationOnce(async (deliveries) => {
      await hand(deliveries);
      await until(() => begun);
      throw new Error("The reply was lost.");
    });
    const id = await start(async (run) => {
      await run.step(named("first"), async () => {
        begun = true;
        await opened;
      });
      return "Whole";
    });
    await until(async () => (await readRun(app, id)).heldBecause);
    handing.mockRestore();
    open();
    // The step ends under the old delivery, which must not put off the new one.
    expect(await runEnded(app, id)).toMatchObject({ status: "done", result: "Whole" });
    await until(() => inngest.runs.filter(({ event }) => event.data.id === id).length === 2);
  });

  it.runIf(runner === "Inngest")(
    "asks for no more steps at once than Inngest's free plan lets it sync",
    () => {
      expect(new Set(inngest.functions.map(({ concurrency }) => concurrency[0].limit))).toEqual(new Set([5]));
    },
  );

  it.runIf(runner === "Inngest")("says so when Inngest never calls, as before a sync", async () => {
    const functions = inngest.functions.splice(0);
    const id = await start(async () => {});
    expect((await runReaches(app, id, ["running"])).notice).toBeNull();
    await sql("update runs set created_at = now() - interval '1 minute' where id = $1", [id]);
    expect((await readRun(app, id)).notice).toContain("synced");
    await post(`/api/runs/${id}/cancel`);
    inngest.functions = functions;
  });

  it.runIf(runner !== "Inngest")("says that Inngest is not configured", async () => {
    expect((await app.api("/api/inngest", { method: "PUT", token: "" })).status).toBe(409);
  });

  it("is followed from another instance, and goes on there when its own stops", async () => {
    const instances = [app.instances[0], await app.another()];
    const tries = [];
    const id = await start(async (run) => {
      await run.ask(named("paid"), question("Once"));
      return run.step(named("long"), async (step) => {
        step.write(`Try ${tries.push(instances.find(({ runtime }) => runtime === run.user.runtime))}`);
        return tries.length === 1 ? untilAborted(step) : "Finished";
      });
    });
    const leaving = await until(() => tries[0]);
    const staying = instances.find((each) => each !== leaving);
    app.api = staying.api;
    if (inngest) inngest.reach = reachThrough(staying);

    const events = [];
    for await (const event of followRun(
      runtimeFor(staying.runtime, userId),
      id,
      new AbortController().signal,
    )) {
      events.push(event);
      if (event.delta === "Try 1") await leaving.stop();
    }
    expect(tries.map((each) => each === staying)).toEqual([false, true]);
    expect(model.plainRequests).toHaveLength(1);
    expect(events.filter(({ type, name }) => type === "begun" && name === "long")).toHaveLength(2);
    expect(events.at(-1)).toMatchObject({ type: "status", status: "done", result: "Finished" });
  });
});
