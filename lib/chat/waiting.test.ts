import { describe, expect, it } from "vitest";
import { call, rounds } from "@/tests/stand-ins/model";
import { textOf, until } from "@/tests/support/chat";
import { callThatAsks, gate, withChatApp } from "@/tests/support/chat-app";

const the = withChatApp();
const waiting = async () =>
  (await the.chat.read()).messages.filter(({ metadata }) => metadata?.waiting).map(textOf);
const prefer = (whenBusy) => the.app.api("/api/settings", { method: "PATCH", json: { whenBusy } });

/** A turn of two rounds, held in the first. */
async function startWork() {
  const held = gate();
  const work = rounds({ ...call("list_files"), hold: held.opened }, "Worked.");
  the.model.script = (request) => (request.said === "work" ? work(request) : "Next.");
  const first = await the.chat.start("work");
  await until(() => the.model.requests.length === 1);
  return { first, goOn: held.open };
}

describe("a message sent while the agent works", () => {
  it.each([
    ["steer", undefined, "steered"],
    ["steer", "wait", "done"],
    ["wait", undefined, "done"],
    ["wait", "steer", "steered"],
  ])("with the setting %s and the request %s leaves the turn %s", async (setting, whenBusy, outcome) => {
    await prefer(setting);
    const { first, goOn } = await startWork();
    const second = await the.chat.start("later", { whenBusy });
    expect(await waiting()).toEqual(outcome === "done" ? ["later"] : []);
    goOn();

    expect((await first.finished).metadata.outcome).toBe(outcome);
    expect(textOf(await second.finished)).toBe("Next.");
    const told = the.model.requests.map(({ body }) => JSON.stringify(body.messages).includes('"later"'));
    expect(told).toEqual(outcome === "done" ? [false, false, true] : [false, true]);
    expect(await waiting()).toEqual([]);
  });

  it("can be taken back with its rule while it waits, and the turn goes on", async () => {
    const takeBack = () => the.app.api(`/api/chat/${the.chat.id}/waiting`, { method: "DELETE" });
    const { first, goOn } = await startWork();
    const second = await the.chat.start("From now on, shout.", { whenBusy: "wait" });
    await the.chat.start("And this.", { whenBusy: "wait" });
    expect((await (await takeBack()).json()).messages.map(textOf)).toEqual([
      "From now on, shout.",
      "And this.",
    ]);
    await second.finished;
    expect((await takeBack()).status).toBe(409);
    goOn();

    expect((await first.finished).metadata.outcome).toBe("done");
    await the.chat.say("next");
    const { messages, pins } = await the.chat.read();
    expect([messages.map(textOf), pins]).toEqual([["work", "Worked.", "next", "Next."], []]);
    expect(JSON.stringify(the.model.requests)).not.toContain("shout");
  });

  it("waits behind an approval, and keeps its rule out of that turn", async () => {
    the.model.script = (request) =>
      request.said === "work" ? rounds(callThatAsks(), "Worked.")(request) : "Bon.";
    await the.chat.say("work");
    const second = await the.chat.start("From now on, answer in French.", { whenBusy: "wait" });
    expect((await the.chat.read()).status).toBe("waiting");
    expect((await the.chat.reconnect()).status).toBe(204);

    await the.chat.decide({ approved: false });
    expect(textOf(await second.finished)).toBe("Bon.");
    expect(the.model.requests.map(({ body }) => JSON.stringify(body).includes("French"))).toEqual([
      false,
      false,
      true,
    ]);
  });

  it("is kept by Stop, unanswered, and can be answered later", async () => {
    await startWork();
    const second = await the.chat.start("later", { whenBusy: "wait" });
    await the.chat.stop();
    expect((await second.finished).metadata.outcome).toBe("stopped");
    expect((await the.chat.read()).messages.map(textOf)).toEqual(["work", "", "later", ""]);
    expect(the.model.requests).toHaveLength(1);

    await (
      await the.app.api("/api/chat", { json: { id: the.chat.id, trigger: "regenerate-message" } })
    ).text();
    expect(textOf(await the.chat.settled())).toBe("Next.");
  });
});
