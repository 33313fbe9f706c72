import { describe, expect, it } from "vitest";
import { STAND_IN_NAMES, startProvider } from "@/tests/stand-ins/providers/start-provider";
import { noticesOf, openChat, textOf } from "@/tests/support/chat";
import { patchSlot, withEveryProvider } from "@/tests/support/providers";

const world = withEveryProvider();

const NO_WAIT = { "retry-after": "0" };
const PAGE = "<!DOCTYPE html><html><body><h1>Welcome</h1></body></html>";

/** Runs a turn that gets `reply` every time, then checks that the conversation can go on. */
async function failWith(slot, reply) {
  const standIn = world.standIns[slot];
  const chat = openChat(world.app);
  standIn.requests.length = 0;
  standIn.script = () => reply;
  const answer = await chat.say("hi", { slot });
  const attempts = standIn.requests.length;
  standIn.script = () => "Back.";
  expect(textOf(await chat.say("again", { slot }))).toBe("Back.");
  expect(answer.metadata.outcome).toBe("failed");
  return { ...noticesOf(answer).at(-1), attempts, written: textOf(answer), cost: answer.metadata.costMicros };
}

async function failWithSlot(patch) {
  await patchSlot(world.app, "broken", patch);
  return noticesOf(await openChat(world.app).say("hi", { slot: "broken" })).at(-1);
}

describe.each(STAND_IN_NAMES)("on %s", (slot) => {
  it("a wrong key says to paste another, and is not repeated in the message", async () => {
    const apiKey = `wrong-${"0123456789".repeat(40)}`;
    const { code, text } = await failWithSlot({ ...world.standIns[slot].slot, apiKey });
    expect(code).toBe("auth_expired");
    expect(text).toMatch(/\(Incorrect API key: \[secret removed\]\)\. Paste a working key/);
  });

  it("a 429 is retried when its wait is short, and costs nothing", async () => {
    const refusal = { status: 429, text: "Slow down" };
    expect(await failWith(slot, { ...refusal, headers: NO_WAIT })).toMatchObject({
      code: "rate_limited",
      attempts: 3,
      cost: 0,
    });
    const failure = await failWith(slot, { ...refusal, headers: { "retry-after": "3600" } });
    expect(failure).toMatchObject({ code: "rate_limited", attempts: 1 });
    expect(failure.text).toContain("(Slow down). Wait a moment");
  });

  it.each([
    ["end", /cut off|without a finish/],
    ["drop", /connection was lost/],
  ])("a stream that is cut (%s) keeps its words and fails", async (breaks, reason) => {
    const failure = await failWith(slot, { text: "Half an ans", breaks });
    expect(failure).toMatchObject({ code: "transient", written: "Half an ans", attempts: 1 });
    expect(failure.text).toMatch(reason);
  });

  it("a web page is named, not shown", async () => {
    const down = await failWith(slot, { status: 502, body: PAGE, headers: NO_WAIT });
    expect(down).toMatchObject({ code: "transient", attempts: 3 });
    expect(down.text).toContain("(it sent a web page, with HTTP 502). Try again");
    const misdirected = await failWith(slot, { status: 200, body: PAGE });
    expect(misdirected).toMatchObject({ code: "permanent", attempts: 1 });
    expect(misdirected.text).toMatch(/web page.*base URL/);
  });

  it("a redirect is not followed", async () => {
    const elsewhere = await startProvider(slot);
    const failure = await failWith(slot, {
      status: 307,
      body: "",
      headers: { location: elsewhere.slot.baseUrl },
    });
    await elsewhere.stop();
    expect(failure.text).toMatch(/redirects.*final base URL/);
    expect(elsewhere.headers).toEqual([]);
  });

  it("a base URL without its version names the cause", async () => {
    const standIn = world.standIns[slot];
    const { text } = await failWithSlot({ ...standIn.slot, baseUrl: standIn.origin });
    expect(text).toMatch(/HTTP 404.*ends in the API's version/);
  });

  it("a server that is down says to check it", async () => {
    const stopped = await startProvider(slot);
    await stopped.stop();
    await patchSlot(world.app, "broken", stopped.slot);
    const tested = await (await world.app.api("/api/agent/slots/broken/test", { method: "POST" })).json();
    expect(tested).toMatchObject({ ok: false, models: [] });
    expect(tested.message).toContain("(the connection was refused). Check that the server is running");
  });
});

const geminiQuota = (quotaId, retryDelay) => ({
  status: 429,
  body: {
    error: {
      code: 429,
      status: "RESOURCE_EXHAUSTED",
      message: "You exceeded your current quota",
      details: [{ violations: [{ quotaId }] }, { retryDelay }],
    },
  },
});
const geminiEnd = (finishReason) => ({
  events: [
    { candidates: [{ finishReason }], usageMetadata: { promptTokenCount: 9, thoughtsTokenCount: 8192 } },
  ],
});
const overloaded = { type: "error", error: { type: "overloaded_error", message: "Overloaded" } };
const spendCap = {
  type: "rate_limit_error",
  message: "Limit",
  details: { error_code: "enforced_spend_limit_reached" },
};
const routerError = (code, message) => [
  ": OPENROUTER PROCESSING",
  { error: { code, message }, choices: [{ index: 0, delta: { content: "" }, finish_reason: "error" }] },
];
const failed = {
  type: "response.failed",
  sequence_number: 9,
  response: { error: { code: "server_error", message: "Boom" } },
};
const cohereError = {
  type: "message-end",
  delta: { finish_reason: "ERROR", usage: { tokens: { input_tokens: 9, output_tokens: 2 } } },
};
const refused = (text, status = 400) => ({ status, text });

it.each([
  [
    "gemini",
    "a quota by the minute",
    geminiQuota("RequestsPerMinutePerProject", "0s"),
    "rate_limited",
    3,
    "Wait",
  ],
  [
    "gemini",
    "a long wait in the body",
    geminiQuota("RequestsPerMinutePerProject", "55s"),
    "rate_limited",
    1,
    "Wait",
  ],
  ["gemini", "a daily quota", geminiQuota("RequestsPerDayPerProject", "2s"), "out_of_quota", 1, "reset"],
  [
    "gemini",
    "a blocked prompt",
    { events: [{ promptFeedback: { blockReason: "SAFETY" } }] },
    "empty_answer",
    1,
    "content rules",
  ],
  [
    "gemini",
    "a malformed call",
    geminiEnd("MALFORMED_FUNCTION_CALL"),
    "transient",
    3,
    "tool call that could not be read",
  ],
  ["gemini", "a limit spent on thinking", geminiEnd("MAX_TOKENS"), "empty_answer", 1, "Longest answer"],
  ["gemini", "an empty STOP", geminiEnd("STOP"), "empty_answer", 1, "Try again"],
  [
    "gemini",
    "overflow",
    refused("The input token count (2000000) exceeds the maximum number of tokens allowed"),
    "context_overflow",
    1,
    "new conversation",
  ],
  [
    "claude",
    "the spend cap",
    { status: 429, body: { type: "error", error: spendCap } },
    "out_of_quota",
    1,
    "raise the limit",
  ],
  ["claude", "no credit", refused("Your credit balance is too low"), "out_of_quota", 1, "Add credit"],
  ["claude", "a 529 inside a 200", { events: [overloaded] }, "transient", 3, "Overloaded"],
  ["claude", "a 529 in mid-answer", { text: "Half", events: [overloaded] }, "transient", 1, "Overloaded"],
  [
    "claude",
    "overflow",
    refused("prompt is too long: 1200000 tokens > 1000000 maximum"),
    "context_overflow",
    1,
    "new conversation",
  ],
  [
    "xai",
    "no credit",
    refused("Your team has used all available credits", 429),
    "out_of_quota",
    1,
    "Add credit",
  ],
  ["xai", "a failure in mid-answer", { text: "Half", events: [failed] }, "transient", 1, "Try again"],
  [
    "xai",
    "overflow",
    refused("This model's maximum prompt length is 131072"),
    "context_overflow",
    1,
    "new conversation",
  ],
  [
    "openai",
    "no credit",
    { status: 429, body: { error: { message: "Check your plan", code: "insufficient_quota" } } },
    "out_of_quota",
    1,
    "Add credit",
  ],
  ["openai", "a failure in mid-answer", { text: "Half", events: [failed] }, "transient", 1, "Boom"],
  [
    "openai",
    "overflow in the stream",
    {
      events: [
        {
          type: "error",
          sequence_number: 1,
          error: { type: "invalid_request_error", code: "context_length_exceeded", message: "Too much" },
        },
      ],
    },
    "context_overflow",
    1,
    "new conversation",
  ],
  [
    "mistral",
    "a 429 without a wait",
    refused("Requests rate limit exceeded", 429),
    "rate_limited",
    3,
    "rate limit exceeded",
  ],
  [
    "mistral",
    "overflow",
    refused("Too large for model with 32768 maximum context length"),
    "context_overflow",
    1,
    "new conversation",
  ],
  ["cohere", "an error in mid-answer", { text: "Half", events: [cohereError] }, "transient", 1, "Try again"],
  [
    "cohere",
    "overflow",
    refused("too many tokens: size limit exceeded"),
    "context_overflow",
    1,
    "new conversation",
  ],
  [
    "cohere",
    "too high an output limit",
    refused("too many tokens: max tokens must be less than or equal to 4096"),
    "permanent",
    1,
    "Lower",
  ],
  ["pplx", "an unknown model", refused("model not found", 404), "permanent", 1, "model name"],
  [
    "local",
    "OpenRouter's error in a stream",
    { text: "Half", events: routerError(502, "Provider gone") },
    "transient",
    1,
    "Provider gone",
  ],
  [
    "local",
    "OpenRouter's 402 in a stream",
    { events: routerError(402, "Pay up") },
    "out_of_quota",
    1,
    "Pay up",
  ],
  [
    "local",
    "OpenRouter's error as a 200's body",
    { status: 200, body: { error: { code: 402, message: "Pay up" } } },
    "out_of_quota",
    1,
    "Pay up",
  ],
  [
    "local",
    "a line that is not JSON",
    { text: "Half", events: ["data: {oops"] },
    "transient",
    1,
    "could not be read",
  ],
  [
    "local",
    "llama.cpp without templates",
    refused("tools param requires --jinja flag", 500),
    "permanent",
    1,
    "--jinja",
  ],
  [
    "local",
    "overflow",
    refused("the request exceeds the available context size"),
    "context_overflow",
    1,
    "new conversation",
  ],
])("%s: %s", async (slot, _what, reply, code, attempts, words) => {
  expect(await failWith(slot, reply)).toMatchObject({ code, attempts, text: expect.stringContaining(words) });
});

it("does not take Gemini's count so far for the usage of an answer that was cut off", async () => {
  const candidates = [{ content: { role: "model", parts: [{ text: "Half" }] } }];
  const usageMetadata = { promptTokenCount: 900, candidatesTokenCount: 1, totalTokenCount: 901 };
  world.standIns.gemini.script = () => ({ events: [{ candidates, usageMetadata }] });
  const answer = await openChat(world.app).say("hi", { slot: "gemini" });
  expect([textOf(answer), answer.metadata]).toMatchObject(["Half", { outcome: "failed", estimated: true }]);
});
