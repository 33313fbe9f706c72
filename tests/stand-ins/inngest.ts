import { createHash, createHmac, randomBytes, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { json as readJson } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { Semaphore } from "async-mutex";
import canonicalize from "canonicalize";

const RETRY_MS = 50;

/** The few forms of CEL that a0p uses: a path, or two that must be equal. */
function evaluate(expression: string, scope) {
  const [left, right] = expression.split("==").map((path) =>
    path
      .trim()
      .split(".")
      .reduce((value, key) => value?.[key], scope),
  );
  return expression.includes("==") ? left === right : left;
}

/**
 * An Inngest server on loopback, as the SDK sees one. It takes events and a sync, and runs each function by signed
 * calls to the app: one for each step, with the results so far. It keeps to the triggers, retries, idempotency,
 * concurrency and cancellation that the app registered.
 */
export async function startInngest() {
  const [eventKey, secret] = [randomBytes(16).toString("hex"), randomBytes(32).toString("hex")];
  const seen = new Set<string>();
  const lanes = new Map<string, Semaphore>();
  const working = new Set<Promise<unknown>>();
  let stopped = false;

  const inngest = {
    env: {} as Record<string, string>,
    functions: [],
    events: [],
    runs: [],
    /** Every body that the app has sent to it. */
    heard: [] as string[],
    down: false,
    /** How it reaches the app. */
    reach: (path: string, init): Promise<Response> =>
      Promise.reject(new Error(`Nothing serves ${path} ${init}`)),
    sign(body, key = secret) {
      const time = String(Math.floor(Date.now() / 1000));
      return `t=${time}&s=${createHmac("sha256", key).update(canonicalize(body)).update(time).digest("hex")}`;
    },
    async connect(reach) {
      inngest.reach = reach;
      const synced = await reach("/api/inngest", { method: "PUT" });
      if (!synced.ok) throw new Error(`The sync failed: ${await synced.text()}`);
    },
    /** Runs the function that has this cron, as if its time had come. */
    tick(cron: string) {
      const fn = inngest.functions.find(({ triggers }) => triggers.some((each) => each.cron === cron));
      return begin(fn, { name: "inngest/scheduled.timer", data: { cron } });
    },
    async stop() {
      stopped = true;
      await Promise.allSettled(working);
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };

  async function callOnce(run, stepId: string, attempt: number) {
    const { fn, event } = run;
    const stack = { stack: Object.keys(run.steps), current: Object.keys(run.steps).length };
    const ctx = {
      run_id: run.id,
      attempt,
      stack,
      disable_immediate_execution: run.isParallel,
      use_api: false,
    };
    const body = { event, events: [event], steps: { ...run.steps }, ctx, version: run.version };
    const response = await inngest.reach(`/api/inngest?fnId=${fn.id}&stepId=${stepId}`, {
      method: "POST",
      body: JSON.stringify(body),
      headers: { "content-type": "application/json", "x-inngest-signature": inngest.sign(body) },
    });
    const text = await response.text();
    inngest.heard.push(text);
    run.version = Number(response.headers.get("x-inngest-req-version") ?? run.version);
    if (response.status === 200) return [];
    const ops = response.status === 206 ? JSON.parse(text) : [{ op: "Failed", error: text }];
    if (ops.some(({ error }) => error)) throw new Error(text);
    return ops;
  }

  async function call(run, stepId: string) {
    const [{ key, limit } = { limit: 1000 }] = run.fn.concurrency ?? [];
    const laneKey = key && evaluate(key, run);
    if (!lanes.has(laneKey)) lanes.set(laneKey, new Semaphore(limit));
    for (let attempt = 0; !stopped && !run.cancelled; attempt++) {
      try {
        return await lanes.get(laneKey).runExclusive(() => callOnce(run, stepId, attempt));
      } catch (error) {
        if (attempt >= run.fn.steps.step.retries.attempts) throw error;
        await sleep(RETRY_MS * 2 ** attempt);
      }
    }
    return [];
  }

  /** Each step that ends is followed by a call that finds the next ones. */
  async function advance(run, stepId = "step") {
    const ops = await call(run, stepId);
    const planned = ops.filter(({ op, id }) => op === "StepPlanned" && !run.planned.has(id));
    for (const { id } of planned) run.planned.add(id);
    run.isParallel ||= planned.length > 1;
    const ran = ops.filter(({ op }) => op === "StepRun");
    for (const { id, data, displayName } of ran) {
      run.steps[id] = { data };
      run.ran.push(displayName);
    }
    await Promise.all([...planned.map(({ id }) => advance(run, id)), ...ran.map(() => advance(run))]);
  }

  const isNew = (key: string) => !seen.has(key) && seen.add(key);

  function receive(event) {
    inngest.events.push(event);
    if (event.id && !isNew(`event ${event.id}`)) return;
    for (const run of inngest.runs) {
      const cancels = (rule) =>
        rule.event === event.name && evaluate(rule.if, { event: run.event, async: event });
      if (run.fn.cancel?.some(cancels)) run.cancelled = true;
    }
    for (const fn of inngest.functions.filter(({ triggers }) =>
      triggers.some((each) => each.event === event.name),
    )) {
      if (!fn.idempotency || isNew(`${fn.id} ${evaluate(fn.idempotency, { event })}`)) begin(fn, event);
    }
  }

  function begin(fn, event) {
    const run = {
      id: randomUUID(),
      fn,
      event,
      steps: {},
      planned: new Set(),
      ran: [],
      version: -1,
      isParallel: false,
    };
    inngest.runs.push(run);
    const work = advance(run).catch((error) => Object.assign(run, { error }));
    working.add(work.then(() => working.delete(work)));
    return work;
  }

  const server = createServer(async (request, response) => {
    const answer = (status, body) =>
      response
        .writeHead(status, { "content-type": "application/json" })
        .end(JSON.stringify({ status, ...body }));
    const body = await readJson(request).catch(() => undefined);
    inngest.heard.push(JSON.stringify(body));
    if (inngest.down) return answer(503, { error: "Unavailable" });
    if (request.url === `/e/${eventKey}`) {
      for (const event of body) receive(event);
      return answer(200, { ids: body.map(() => randomUUID()) });
    }
    const hashed = createHash("sha256").update(secret, "hex").digest("hex");
    if (request.headers.authorization !== `Bearer signkey-test-${hashed}`)
      return answer(401, { error: "Bad key" });
    if (!request.url.startsWith("/fn/register")) return answer(404, { error: "No such endpoint" });
    inngest.functions = body.functions;
    answer(200, { ok: true, modified: true });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  inngest.env = {
    INNGEST_BASE_URL: `http://127.0.0.1:${server.address().port}`,
    INNGEST_EVENT_KEY: eventKey,
    INNGEST_SIGNING_KEY: `signkey-test-${secret}`,
  };
  return inngest;
}
