import { createHash } from "node:crypto";
import canonicalize from "canonicalize";
import { expect, test } from "vitest";
import { withChatApp } from "@/tests/support/chat-app";
import { setSettings } from "@/tests/support/configure";
import { HEALTHY, TROUBLED, toTurns } from "@/tests/support/edcm-scripts";
import { reportReply } from "./replies";

const the = withChatApp();
const post = (json) => the.app.api("/api/edcm/evaluate", { json });
const SHOUT = TROUBLED.INTENSITY_CALM.shouting[0];

async function report(texts, more = {}) {
  const reply = await (await post({ turns: toTurns(texts), ...more })).json();
  expect(reportReply.parse(reply)).toEqual(reply);
  return { ...reply.edcmbone, directives: reply.directives };
}

test.each([
  ["CONSTRAINT_REFOCUS", "ALERT_CM_HIGH"],
  ["DISSONANCE_HALT", "ALERT_DA_RISING"],
  ["DRIFT_ANCHOR", "ALERT_DRIFT_AWAY"],
  ["DIVERGENCE_COMMIT", "ALERT_DVG_SPLIT"],
  ["INTENSITY_CALM", "ALERT_INT_SPIKE"],
  ["BALANCE_CONCISE", "ALERT_TBF_SKEW"],
])("%s fires with %s and a recommendation", async (directive, alert) => {
  for (const texts of Object.values(TROUBLED[directive])) {
    const { directives, alerts, recommendations, sentinel_context } = await report(texts);
    expect(directives).toEqual([directive]);
    expect(alerts).toContain(alert);
    expect(sentinel_context.S8_risk.flags).toEqual(alerts);
    expect(recommendations).toMatchObject([{ rank: 1, why: expect.arrayContaining([`alert:${alert}`]) }]);
  }
});

test("healthy conversations get no directive", async () => {
  for (const texts of Object.values(HEALTHY)) expect((await report(texts)).directives).toEqual([]);
});

test("an alert without cause brings no recommendation", async () => {
  const found = await report(HEALTHY["short questions with long answers"]);
  expect(found).toMatchObject({ alerts: ["ALERT_TBF_SKEW"], recommendations: [] });
});

test("between 0.2 and 0.8 an alert is as it was", async () => {
  const mild = "This is annoying!!";
  const [rising, falling] = [
    await report(["Hi", "Hello", mild]),
    await report([SHOUT, "It is fixed and running now.", "I see."]),
  ];
  for (const { metrics } of [rising, falling])
    expect(metrics.INT.value > 0.2 && metrics.INT.value < 0.8).toBe(true);
  expect([rising.alerts, falling.alerts, falling.directives]).toEqual([[], ["ALERT_INT_SPIKE"], []]);
  expect((await report([SHOUT, ...Array(9).fill("Fine."), mild])).alerts).not.toContain("ALERT_INT_SPIKE");
});

test("the hash covers the report, and the same request gives the same snapshot", async () => {
  const {
    provenance,
    snapshot_id,
    directives: _,
    ...body
  } = await report(["Hi \ud83d", "Hello"], { thread_id: "thr_mine" });
  expect(body.thread_id).toBe("thr_mine");
  expect(provenance.hash).toBe(`sha256:${createHash("sha256").update(canonicalize(body)).digest("hex")}`);
  expect((await report(["Hi \ud83d", "Hello"], { thread_id: "thr_mine" })).snapshot_id).toBe(snapshot_id);
});

test("the user's own thresholds and window apply, unless the context names a window", async () => {
  const { corrections } = TROUBLED.DISSONANCE_HALT;
  await setSettings(the.app, { edcmWindow: 2, intensityCalmThreshold: 0.3 });
  expect(await report(corrections)).toMatchObject({
    directives: [],
    used_context: { window: { W: 2 }, turns: 2 },
  });
  const context = { window: { type: "turns", W: 8 }, retrieval: { mode: "none", sources: [], top_k: 0 } };
  expect(await report(corrections, { context })).toMatchObject({
    directives: ["DISSONANCE_HALT"],
    used_context: context,
  });
  expect((await report(["This is annoying!!"])).directives).toEqual(["INTENSITY_CALM"]);
  await setSettings(the.app, { edcmWindow: 32, intensityCalmThreshold: 0.8 });
});

test("secrets and keys stay out of the evidence, unless the context says otherwise", async () => {
  const quoted = async (key, hygiene = {}) =>
    JSON.stringify(await report(["Hi", `It is ${key} now`], { context: { hygiene } }));
  const [saved, other] = ["sk-the-key-of-slot-a-0123456789", "sk-somebody-elses-key"];
  expect(await quoted(saved, { redact_keys: false })).not.toContain(saved);
  expect(await quoted(other)).not.toContain(other);
  expect(await quoted(other, { redact_keys: false })).toContain(other);
});

test("it says what it could not check, and which turns were not in English", async () => {
  const found = await report(["Hello there", "Le temps est très beau.", "今日はいい天気です"], {
    constraints: ["Be kind", "No emoji"],
  });
  expect(found.unchecked_constraints).toEqual(["Be kind"]);
  expect(found.language).toEqual({ english: false, language_free_turns: [1, 2] });
});

test("two models are compared with each other, and the user with both", async () => {
  const turns = toTurns(
    ["Why? How?", "Not this, but that.", "Never those, yet these."],
    ["user", "Grok", "Gemini"],
  );
  const { operators } = await report([], { turns });
  expect(operators).toMatchObject({
    between: ["Grok", "Gemini"],
    delta: 0,
    decision: "merge",
    align_risk: true,
  });
  expect(operators.actors[0].vector).toEqual({ P: 0, K: 0, Q: 1, T: 0, S: 0 });
});

test.each([
  ["no turns", []],
  ["empty turns", ["", " "]],
  ["emoji", ["👍", "🎉🎉"]],
  ["turns of 200,000 characters", Array(9).fill("Why not? ".repeat(22_222))],
  ["50,000 turns", Array(50_000).fill("no")],
])("%s give a whole report", async (_name, texts) => {
  expect(Object.keys((await report(texts)).metrics)).toHaveLength(6);
});

test.each([
  [{}, "turns"],
  [{ turns: [{ actor: " ", text: "" }] }, "must name the speaker"],
  [{ turns: [{ actor: "user", text: 1 }] }, "must be text"],
  [{ turns: [], context: { window: { W: 500 } } }, "from 2 to 64"],
  [{ turns: [], context: { window: { type: "tokens" } } }, 'must be "turns"'],
  [{ turns: [], context: { retrieval: { mode: "vector" } } }, "retrieves nothing"],
])("%j is refused", async (json, why) => {
  const response = await post(json);
  expect(response.status).toBe(422);
  expect((await response.json()).error.message).toContain(why);
});
