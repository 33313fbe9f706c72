import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, expect, it } from "vitest";
import { shiftTimes } from "@/lib/serverless/shift-times";
import { startBlob } from "./stand-ins/blob";
import { functionHost } from "./stand-ins/function-host";
import { startInngest } from "./stand-ins/inngest";
import { call, rounds, startModel } from "./stand-ins/model";
import { startWebSocketProxy } from "./stand-ins/websocket-proxy";
import { noticesOf, openChat, textOf, toolsOf, until } from "./support/chat";
import { createTestDatabase, query } from "./support/database";
import { apiAt } from "./support/server";

const FUNCTION_SECONDS = 25;
const token = randomBytes(24).toString("hex");
let model, inngest, blob, pooler, database, host;

beforeAll(async () => {
  [model, inngest, blob, pooler, database] = await Promise.all([
    startModel(),
    startInngest(),
    startBlob(),
    startWebSocketProxy(),
    createTestDatabase(),
  ]);
  host = functionHost({
    ...{ ...model.env, ...inngest.env, ...blob.env, ...pooler.env },
    POSTGRES_URL: database.url,
    A0P_SECRET: "f".repeat(64),
    A0P_OWNER_TOKEN: token,
    A0P_FUNCTION_SECONDS: String(FUNCTION_SECONDS),
  });
  await inngest.connect(host.fetch);
});
afterAll(async () => {
  await inngest.stop();
  await Promise.all(host.invocations.map((invocation) => invocation.signal("SIGKILL")));
  await Promise.all([model.stop(), blob.close(), pooler.stop()]);
  await database.drop();
});

it("completes a turn across functions that have a read-only disk, no LISTEN, and one request each", async () => {
  const tooLateForAnotherRound = () => sleep(shiftTimes(FUNCTION_SECONDS * 1000).windDownMs);
  model.script = rounds(
    () =>
      tooLateForAnotherRound().then(() => call("write_file", { path: "note.txt", content: "Kept in Blob" })),
    call("read_file", { path: "note.txt" }),
    "Done.",
  );
  const chat = openChat({ api: apiAt("", token, host.fetch) });
  await (await chat.post("Write it down, and read it back")).body.cancel();
  const accepting = host.invocations.at(-1);
  await until(async () => (await query(database.url, "select from turns")).length === 0, 80_000);
  await host.asleep();

  const answer = await chat.settled();
  expect([textOf(answer), noticesOf(answer)]).toEqual(["Done.", []]);
  expect(JSON.stringify(toolsOf(answer)[1].output)).toContain("Kept in Blob");
  expect([...blob.blobs.values()].map(String)).toContain("Kept in Blob");
  expect(model.requests).toHaveLength(3);
  expect(inngest.events.map(({ name }) => name)).toContain("a0p/work.left");
  expect(await query(database.url, "select from model_calls where estimated")).toEqual([]);
  expect([pooler.messages > 0, pooler.violations]).toEqual([true, []]);

  const logged = accepting
    .output()
    .split("\n")
    .filter((line) => line.startsWith("{"))
    .map((line) => JSON.parse(line));
  expect(logged).toContainEqual(
    expect.objectContaining({ route: "/api/chat", status: 200, requestId: expect.any(String) }),
  );
  expect(host.invocations.map(({ output }) => output()).join()).not.toMatch(/"level":"error"|EROFS/);
}, 150_000);
