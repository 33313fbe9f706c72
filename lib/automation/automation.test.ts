import { readFileSync } from "node:fs";
import { join } from "node:path";
import iconv from "iconv-lite";
import { beforeEach, expect, it } from "vitest";
import { upload } from "@/tests/access/calls";
import { call, rounds } from "@/tests/stand-ins/model";
import { openChat, until } from "@/tests/support/chat";
import { callThatAsks, turnsOf, withChatApp } from "@/tests/support/chat-app";
import { query } from "@/tests/support/database";

const the = withChatApp();
const SPEC = "# Café notes\nWrite a note, and check it.";

const post = (path, json = {}) => the.app.api(`/api/automation${path}`, { json });
const read = async (id) => (await the.app.api(`/api/automation/${id}`)).json();
const reaches = (id, status) => until(() => read(id).then((view) => view.status === status && view));
const stepsAsked = () =>
  the.model.requests
    .filter(({ round }) => round === 0)
    .map(({ said }) => /(?:Step|with step) \d|All steps/.exec(said)[0]);

async function proposed(fields = {}) {
  const { id } = await (await post("", { spec: SPEC, ...fields })).json();
  await reaches(id, "proposed");
  return id;
}

beforeEach(() => {
  the.model.plain = () => "1. Write the note\n2. Check it";
  the.model.plainRequests.length = 0;
});

it("plans a spec once, does nothing until the steps are confirmed, and carries out the user's own through an approval", async () => {
  const id = await proposed({ requestId: "once" });
  expect(await (await post("", { spec: SPEC, requestId: "once" })).json()).toEqual({ id });
  expect(await read(id)).toMatchObject({
    name: "Café notes",
    steps: [{ text: "Write the note" }, { text: "Check it" }],
  });
  expect([the.model.plainRequests.length, the.model.requests.length]).toEqual([1, 0]);
  const run = async () => (await the.app.api(`/api/runs/${id}`)).json();
  await until(async () => (await run()).waitsForUser);

  the.model.script = (request) => {
    if (request.said.includes("Step 1 of"))
      return rounds(call("write_file", { path: "note.md", content: "Hi" }), "Written.")(request);
    return request.said.includes("Step 2 of")
      ? rounds(callThatAsks(), "Sent.")(request)
      : "It is in note.md.";
  };
  const confirm = () => post(`/${id}/run`, { steps: ["Write the note", "Send it"] });
  expect((await Promise.all([confirm(), confirm()])).map(({ status }) => status)).toEqual([200, 200]);
  const waiting = await until(() => read(id).then((view) => view.approval && view));
  expect(waiting).toMatchObject({
    status: "running",
    stepsDone: 1,
    approval: { summary: expect.stringContaining("echo") },
  });
  await until(async () => (await run()).waitsForUser);
  expect(await (await the.app.api("/api/notifications")).text()).toContain(
    "“Café notes” needs your approval",
  );
  expect((await post(`/${id}/run`, { steps: ["Something else"] })).status).toBe(409);
  await openChat(the.app, { id }).decide({ approved: true });

  const done = await reaches(id, "done");
  expect((await run()).waitsForUser).toBe(false);
  expect(done).toMatchObject({
    result: "It is in note.md.",
    steps: [{ result: "Written." }, { result: "Sent." }],
  });
  expect(stepsAsked()).toEqual(["Step 1", "Step 2", "All steps"]);
  expect(turnsOf(the.model.requests.at(-1))[0]).toContain(
    `${SPEC}\n\`\`\`\n\nI have confirmed these steps:\n\n1. Write the note\n2. Send it`,
  );
  const [{ id: userId }] = await query(the.app.databaseUrl, "select id from users");
  expect(readFileSync(join(await the.app.runtime.storage.workspace(userId), "note.md"), "utf8")).toBe("Hi");
  expect(await query(the.app.databaseUrl, "select body from notifications where kind = 'finished'")).toEqual([
    { body: done.result },
  ]);

  const { byCause } = await (await the.app.api("/api/metrics/costs")).json();
  expect(byCause.map(({ key }) => key).sort()).toEqual(["automation", "job"]);

  await the.app.api(`/api/chat/${id}`, { method: "DELETE" });
  expect(await read(id)).toMatchObject({
    status: "done",
    spec: SPEC,
    result: null,
    stepsDone: 2,
    steps: [{ result: "" }, { result: "" }],
  });
});

it("halts at a step that cannot be done, and resumes at that step", async () => {
  const id = await proposed();
  const givesUp = rounds(call("step_failed", { reason: "The note is missing." }), "Sorry.");
  the.model.script = (request) => (request.said.includes("Step 2 of") ? givesUp(request) : "Done.");
  await post(`/${id}/run`);
  expect(await reaches(id, "failed")).toMatchObject({
    error: "Step 2: The note is missing.",
    stepsDone: 1,
    canResume: true,
  });

  the.model.script = () => "Done now.";
  await post(`/${id}/run`);
  await reaches(id, "done");
  expect(stepsAsked()).toEqual(["Step 1", "Step 2", "Step 2", "All steps"]);
  expect(the.model.plainRequests).toHaveLength(1);
  expect((await the.chat.say("Hello").then(() => the.model.requests.at(-1))).declared).not.toContain(
    "step_failed",
  );
});

it("gives a step that runs out of rounds further turns, but not for ever", async () => {
  await the.app.api("/api/settings", { method: "PATCH", json: { toolRounds: 1 } });
  const id = await proposed();
  the.model.script = ({ declared }) => (declared.length > 0 ? call("list_files") : "Not yet.");
  await post(`/${id}/run`);
  expect((await reaches(id, "failed")).error).toContain("not finished in 3 turns");
  expect(stepsAsked()).toEqual(["Step 1", "with step 1", "with step 1"]);
  await the.app.api("/api/settings", { method: "PATCH", json: { toolRounds: 8 } });
});

it("stops at its own spending limit, and goes on when that is raised", async () => {
  const id = await proposed();
  await post(`/${id}/run`, { budgetUsd: 0.001 });
  expect((await reaches(id, "failed")).error).toContain("this run's spending limit of $0.001");
  expect(the.model.requests).toEqual([]);
  await post(`/${id}/run`, { budgetUsd: 1 });
  expect((await reaches(id, "done")).costMicros).toBeGreaterThan(1000);
});

it("asks again for a plan that was no list, and can be cancelled, resumed and deleted while proposed", async () => {
  the.model.plain = () => "I would rather not.";
  const { id } = await (await post("", { spec: SPEC })).json();
  expect((await reaches(id, "failed")).error).toContain("not a list of steps");
  the.model.plain = () => "1. Do it";
  await post(`/${id}/run`);
  await reaches(id, "proposed");

  await the.app.api(`/api/runs/${id}/cancel`, { json: {} });
  expect(await read(id)).toMatchObject({ status: "cancelled" });
  await post(`/${id}/run`);
  expect(await read(id)).toMatchObject({ status: "proposed" });
  await the.app.api(`/api/automation/${id}`, { method: "DELETE" });
  for (const path of ["automation", "runs"])
    expect((await the.app.api(`/api/${path}/${id}`)).status).toBe(404);
  expect(the.model.requests).toEqual([]);
});

it("refuses a bad spec or slot before anything is spent", async () => {
  for (const fields of [
    { spec: " \n" },
    { spec: "x".repeat(50_001) },
    { spec: "a\0b" },
    { spec: SPEC, slot: "nope" },
  ])
    expect((await post("", fields)).status).toBe(422);
  expect(the.model.plainRequests).toEqual([]);
});

it("reads a spec's file however it was saved, and says why another cannot be", async () => {
  const send = (bytes) =>
    the.app.api("/api/automation/upload", { method: "POST", body: upload("spec.md", bytes) });
  const windows = SPEC.replaceAll("\n", "\r\n");
  for (const [text, encoding, addBOM] of [
    [SPEC, "utf8", true],
    [windows, "utf16le", true],
    [windows, "utf16be", true],
    [windows, "win1252"],
  ])
    expect(await (await send(iconv.encode(text, encoding, { addBOM }))).json()).toEqual({ spec: SPEC });
  const refusals = await Promise.all(
    ["", "%PDF-1.7", Buffer.from([80, 75, 3, 4, 0, 0, 0, 1]), "x".repeat(300_000)].map(send),
  );
  expect(refusals.map(({ status }) => status)).toEqual([422, 422, 422, 413]);
});
