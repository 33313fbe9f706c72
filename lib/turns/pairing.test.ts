import fc from "fast-check";
import { expect, it } from "vitest";
import { call } from "@/tests/stand-ins/model";
import { noticesOf, openChat, until } from "@/tests/support/chat";
import { gate, withChatApp } from "@/tests/support/chat-app";
import { addSlot, setSettings } from "@/tests/support/configure";

const the = withChatApp();

it("pairs every call in every prompt, through random stops, steering, branches and summaries", async () => {
  await addSlot(the.app, "small", the.model, { contextWindow: 5000 });
  await setSettings(the.app, { autoTitles: false, chatSlot: "small" });
  const seen = new Set();
  const anyStep = fc.record({
    does: fc.constantFrom("say", "say", "stop", "steer", "wait", "edit", "regenerate", "switch"),
    /** The round in which the user acts. */
    round: fc.nat(2),
    pick: fc.nat(),
    summaryFails: fc.nat(4).map((n) => n === 0),
  });

  const property = fc.asyncProperty(fc.array(anyStep, { minLength: 14, maxLength: 14 }), async (steps) => {
    const chat = openChat(the.app);
    const ids = [];
    const text = `Go. ${"and so on ".repeat(70)}`;
    await chat.say(text);
    for (const { does, round: actsIn, pick, summaryFails } of steps) {
      const { open, opened } = gate();
      let reached = false;
      the.model.plain = () => (summaryFails ? { status: 400 } : "What went before.");
      the.model.script = ({ round }) => {
        const asks =
          pick % 3 === 0 ? call("run_command", { command: "true", hosts: ["a.example.test"] }).calls : [];
        const calls = [
          { name: "find_tools", args: { query: `files ${round}` } },
          ...(round === 1 ? asks : []),
        ];
        const reply = round < 2 ? { text: "Looking. ", calls } : { text: "Done." };
        if (reached || round !== actsIn || !["stop", "steer", "wait"].includes(does)) return reply;
        reached = true;
        return { ...reply, hold: opened };
      };

      const { messages } = await chat.read();
      ids.push(...messages.map(({ id }) => id));
      const recent = (role) => {
        const last = messages.filter((each) => each.role === role).slice(-4);
        return last[pick % last.length].id;
      };
      const post = async (path, json) => {
        const response = await the.app.api(path, { json: { id: chat.id, ...json } });
        expect(response.status, await response.text()).toBe(200);
      };
      if (does === "switch") {
        await chat.stop();
        await post(`/api/chat/${chat.id}/branch`, { messageId: ids[pick % ids.length] });
      } else if (does === "regenerate") {
        await post("/api/chat", { trigger: "regenerate-message", messageId: recent("assistant") });
      } else if (does === "edit") {
        await post("/api/chat", { messageId: recent("user"), message: { parts: [{ type: "text", text }] } });
      } else {
        const answer = await chat.start(text);
        await until(() => reached || answer.chunks.at(-1)?.type === "finish");
        if (does === "stop") await chat.stop();
        if (does === "steer" || does === "wait")
          await (await chat.post("And this.", { whenBusy: does })).body.cancel();
        open();
      }
      await chat.settled();

      // The stand-in refuses a call without its result, a result without its call, and a repeated id.
      for (const message of (await chat.read()).messages) {
        expect(noticesOf(message).filter(({ level }) => level === "error")).toEqual([]);
        for (const mark of [message.metadata?.outcome, ...noticesOf(message).map(({ code }) => code)])
          seen.add(mark);
      }
    }
    await chat.stop();
  });
  await fc.assert(property, { seed: 6, numRuns: 8, endOnFailure: true });
  expect([...seen]).toEqual(expect.arrayContaining(["stopped", "steered", "summarised", "summary_failed"]));
}, 120_000);
