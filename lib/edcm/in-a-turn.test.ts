import { afterEach, describe, expect, test } from "vitest";
import { users } from "@/db/schema/accounts";
import { appendFirings, appendSnapshots } from "@/db/stores/edcm";
import { DIRECTIVES } from "@/engine/edcm/directive";
import { EDCM_SETTINGS } from "@/engine/settings/edcm";
import { call, rounds } from "@/tests/stand-ins/model";
import { openChat } from "@/tests/support/chat";
import { withChatApp } from "@/tests/support/chat-app";
import { setSettings } from "@/tests/support/configure";
import { essay, HEALTHY, TROUBLED } from "@/tests/support/edcm-scripts";

const the = withChatApp();
const BLOCK = "EDCM BEHAVIORAL DIRECTIVES (active):";
const SHOUT = TROUBLED.INTENSITY_CALM.shouting[0];
const DEFAULTS = Object.fromEntries(
  Object.entries(EDCM_SETTINGS).map(([name, setting]) => [name, setting.default]),
);

afterEach(() => setSettings(the.app, { ...DEFAULTS, instructions: "" }));

/** Holds the conversation for real. The last message is answered with "Understood." unless the script goes on. */
async function play(texts, chat = the.chat) {
  let answer: unknown;
  for (let at = 0; at < texts.length; at += 2) {
    the.model.script = () => texts[at + 1] ?? "Understood.";
    answer = await chat.say(texts[at]);
  }
  return answer;
}

const chatRequests = () => the.model.requests.filter(({ declared }) => declared.length > 0);
const lastRequest = () => chatRequests().at(-1);
const firedOn = (answer) => answer.metadata.directives?.map(({ directive }) => directive) ?? [];
const history = async (chat = the.chat) =>
  (await the.app.api(`/api/edcm/history?conversation=${chat.id}`)).json();

describe.each(Object.entries(TROUBLED))("%s", (directive, scripts) => {
  const [first, second] = Object.values(scripts);

  test("reaches the model after an unchanged prefix, and not when it is turned off", async () => {
    // The second conversation would be told of the first.
    await setSettings(the.app, { memoryInjection: false, recall: false });
    expect(firedOn(await play(first))).toEqual([directive]);
    const guided = lastRequest();
    expect(guided.said.startsWith(first.at(-1))).toBe(true);
    expect(guided.said).toContain(`${BLOCK}\n- ${directive}: `);

    await setSettings(the.app, { [DIRECTIVES[directive].setting]: false });
    expect(firedOn(await play(first, openChat(the.app)))).toEqual([]);
    const plain = lastRequest();
    expect(plain.said).toBe(first.at(-1));
    expect(guided.body.messages.slice(0, -1)).toEqual(plain.body.messages.slice(0, -1));
    expect(guided.body.tools).toEqual(plain.body.tools);
  });

  test("fires on other words too", async () => {
    expect(firedOn(await play(second))).toEqual([directive]);
  });
});

test.each(["continue, again and again", "pasted logs", "a long document", "changing the subject"])(
  "the model is told nothing on %s",
  async (name) => {
    await play(HEALTHY[name]);
    expect(JSON.stringify(chatRequests())).not.toContain(BLOCK);
  },
);

test("with the subsystem off nothing fires, and the conversation is still measured", async () => {
  await setSettings(the.app, { edcmDirectives: false });
  await play([SHOUT]);
  expect(lastRequest().said).toBe(SHOUT);
  expect(await history()).toMatchObject({
    firings: [],
    snapshots: [{ alerts: expect.arrayContaining(["INT"]) }],
  });
});

test("with measuring off nothing fires, and nothing is recorded", async () => {
  await setSettings(the.app, { edcmReadings: false });
  await play([SHOUT]);
  await setSettings(the.app, { edcmReadings: true });
  expect(lastRequest().said).toBe(SHOUT);
  expect(await history()).toEqual({ firings: [], snapshots: [] });
  expect(firedOn(await play([SHOUT]))).toContain("INTENSITY_CALM");
});

test("a threshold counts from the next message, and one out of range is refused with its range", async () => {
  expect(firedOn(await play(["This is annoying!!"]))).toEqual([]);
  await setSettings(the.app, { intensityCalmThreshold: 0.3 });
  expect(firedOn(await play(["This is annoying!!"], openChat(the.app)))).toEqual(["INTENSITY_CALM"]);
  await expect(setSettings(the.app, { intensityCalmThreshold: 1.1 })).rejects.toThrow("from 0 to 1");
  await expect(setSettings(the.app, { edcmWindow: 1 })).rejects.toThrow("from 2 to 64");
});

test("a directive lasts through one answer's rounds and no longer, and its mark is stored", async () => {
  the.model.script = rounds(call("list_files"), "Done.");
  await the.chat.say(SHOUT);
  expect(chatRequests().map(({ said }) => said.includes(BLOCK))).toEqual([true, true]);
  await play(["Thanks"]);
  expect(JSON.stringify(lastRequest().body)).not.toContain(BLOCK);
  const { messages } = await the.chat.read();
  expect(messages[1].metadata.directives).toMatchObject([
    {
      directive: "INTENSITY_CALM",
      threshold: 0.8,
      evidence: [{ actor: "user", words: expect.stringContaining("WHY") }],
    },
  ]);
  expect(firedOn(messages[3])).toEqual([]);
});

test("the agent behind /v1 gets directives too", async () => {
  const json = { model: "a0p", messages: [{ role: "user", content: SHOUT }] };
  expect((await the.app.api("/v1/chat/completions", { json })).status).toBe(200);
  expect(lastRequest().said).toContain("INTENSITY_CALM");
});

describe("rules", () => {
  test("outlast the window", async () => {
    await setSettings(the.app, { edcmWindow: 4 });
    const answer = await play([
      "Never use emojis.",
      "Fine.",
      "One?",
      "Yes.",
      "Two?",
      "Yes.",
      "Three?",
      "Yes 😀",
      "Four?",
    ]);
    expect(firedOn(answer)).toEqual(["CONSTRAINT_REFOCUS"]);
    expect(lastRequest().said).toContain('Broken: "Never use emojis."');
  });

  test("come from the user's instructions too, and give way to a message", async () => {
    await setSettings(the.app, { instructions: "I live in Oslo. Never use emojis." });
    expect(firedOn(await play(["Hi", "Hi 😀", "One?", "Yes 😀"]))).toEqual(["CONSTRAINT_REFOCUS"]);
    expect(firedOn(await play(["Emojis are fine.", "Yes 😀", "Two?", "Yes 😀", "Three?"]))).toEqual([]);
  });

  test("end when they are unpinned", async () => {
    await play(["From now on, never use emojis.", "Fine 😀"]);
    const [pin] = (await the.chat.read()).pins;
    expect((await the.app.api(`/api/chat/${the.chat.id}/pins/${pin.id}`, { method: "DELETE" })).ok).toBe(
      true,
    );
    expect(firedOn(await play(["One?", "Yes 😀", "Two?"]))).toEqual([]);
  });

  test("can forbid a tool", async () => {
    the.model.script = rounds(call("list_files"), "None.");
    await the.chat.say("Don't use any tools.");
    expect((await play(["Why?"])).metadata.directives[0].evidence[1].words).toBe("list_files");
  });
});

describe("the history", () => {
  const outcomes = async (chat = the.chat) =>
    (await history(chat)).firings.map(({ outcome }) => outcome).reverse();

  test("knows from the answer whether rules and brevity were kept", async () => {
    await play(["Never use emojis.", "Fine 😀", "One?", "Yes 😀", "Two?", "Yes."]);
    expect(await outcomes()).toEqual(["did_not_help", "helped"]);
    const chat = openChat(the.app);
    await play([...TROUBLED.BALANCE_CONCISE["too long"], essay("snow"), "And hail?", "Frozen rain."], chat);
    expect(await outcomes(chat)).toEqual(["did_not_help", "helped"]);
  });

  test("waits for the next message to know whether the user is calmer", async () => {
    await play([SHOUT]);
    expect(await outcomes()).toEqual(["pending"]);
    await play([SHOUT, "Done.", "Good, thanks."]);
    expect(await outcomes()).toEqual(["did_not_help", "helped"]);
    const [{ value, next }] = (await history()).firings;
    expect(next).toBeLessThan(value);
  });

  test("does not count the agent's own reminder as a return to the goal", async () => {
    await play([
      ...TROUBLED.DRIFT_ANCHOR["my goal"],
      "In Holland. Back to the tax return?",
      "Who coaches him?",
    ]);
    expect(await outcomes()).toEqual(["did_not_help"]);
  });

  test("judges no topic by a message that has none", async () => {
    await play([...TROUBLED.DRIFT_ANCHOR["my goal"], "In Holland.", "Thanks"]);
    expect(await outcomes()).toEqual(["pending"]);
  });

  test("judges nothing by an answer that failed", async () => {
    await play([SHOUT, { status: 400, text: "No" }, "Never mind."]);
    expect(await outcomes()).toEqual(["unanswered"]);
  });

  test("keeps an alert up until its metric is low", async () => {
    await play([SHOUT, "Done.", "I see.", "Good.", "What now?", "Rest.", "Fine.", "Bye.", "Bye."]);
    const { snapshots } = await history();
    expect(snapshots[1].after.INT).toBeGreaterThan(0.2);
    expect(snapshots[1].after.INT).toBeLessThan(0.8);
    expect(snapshots.map(({ alerts }) => alerts.includes("INT"))).toEqual([true, true, true, false, false]);
  });

  test("goes to the edcm log without the words, and is deleted with its conversation", async () => {
    await play(["You useless, stupid, worthless abacus!!!"]);
    const log = await (await the.app.api("/api/logs/edcm?limit=2")).json();
    expect(log.entries.map(({ event }) => event)).toEqual(["evaluate", "directive"]);
    expect(JSON.stringify(log)).not.toContain("worthless");
    const everything = async () => (await the.app.api("/api/edcm/history")).text();
    expect(await everything()).toContain("worthless");
    await the.app.api(`/api/chat/${the.chat.id}`, { method: "DELETE" });
    expect(await everything()).not.toContain(the.chat.id);
  });

  test("keeps the last 200 snapshots and firings", async () => {
    const earlier = openChat(the.app);
    await play([SHOUT], earlier);
    const old = await history(earlier);
    const [{ id }] = await the.app.runtime.database.db.select().from(users);
    await the.app.runtime.database.change(id, (change) => {
      appendSnapshots(change, Array(200).fill(old.snapshots[0]));
      appendFirings(change, Array(200).fill(old.firings[0]));
    });
    await play([SHOUT]);
    const { snapshots, firings } = await (await the.app.api("/api/edcm/history")).json();
    expect([snapshots.length, firings.length]).toEqual([200, 200]);
    expect([snapshots.at(-1).conversationId, firings[0].conversationId]).toEqual([the.chat.id, the.chat.id]);
  });
});
