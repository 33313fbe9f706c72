import { describe, expect, it } from "vitest";
import { upload } from "@/tests/access/calls";
import { openChat } from "@/tests/support/chat";
import { systemOf, withChatApp } from "@/tests/support/chat-app";

const the = withChatApp();
const send = async (path, options = {}) => (await the.app.api(`/api${path}`, options)).json();
const create = (json = { name: "Garden", instructions: "Use Latin plant names." }) =>
  send("/projects", { json });
const move = (projectId) => send(`/chat/${the.chat.id}/project`, { method: "PUT", json: { projectId } });
const listed = async (id) => (await send(`/chat?projectId=${id}`)).conversations.map((each) => each.id);
const told = () => the.model.requests.map((request) => /Latin|Greek/.exec(systemOf(request))?.[0]);

describe("a project", () => {
  it("instructs a new conversation from its first turn, as it stands at each turn", async () => {
    const { id } = await create();
    await the.chat.say("one", { projectId: id });
    await send(`/projects/${id}`, { method: "PATCH", json: { instructions: "Use Greek." } });
    await the.chat.say("two");
    await openChat(the.app).say("elsewhere");
    expect(told()).toEqual(["Latin", "Greek", undefined]);
    expect(await listed(id)).toEqual([the.chat.id]);
    expect((await send("/projects")).projects).toContainEqual({
      id,
      name: "Garden",
      conversationCount: 1,
      fileCount: 0,
    });
  });

  it("takes conversations in and lets them out, whatever later requests name", async () => {
    const { id } = await create();
    await the.chat.say("one");
    await move(id);
    await the.chat.say("two");
    await move(null);
    await the.chat.say("three", { projectId: id });
    expect(told()).toEqual([undefined, "Latin", undefined]);
    expect(await listed(id)).toEqual([]);
  });

  it("leaves its conversations whole when it is deleted", async () => {
    const { id } = await create();
    await the.chat.say("one", { projectId: id });
    await send(`/projects/${id}`, { method: "DELETE" });
    await the.chat.say("two", { projectId: id });
    expect(told()).toEqual(["Latin", undefined]);
    expect(await the.chat.read()).toMatchObject({ projectId: null, messages: { length: 4 } });
    expect((await openChat(the.app).post("new", { projectId: id })).status).toBe(404);
  });

  it("holds each file once, and adds all or none", async () => {
    const { id } = await create();
    const [file] = (await send("/attachments", { method: "POST", body: upload("beds.txt", "Roses") }))
      .attachments;
    const add = (...attachmentIds) => send(`/projects/${id}/files`, { json: { attachmentIds } });
    expect((await add(file.id, "nothing")).error.code).toBe("not_found");
    expect((await send(`/projects/${id}`)).files).toEqual([]);
    await add(file.id, file.id);
    expect((await add(file.id)).files).toEqual([file]);

    await the.chat.say("one", { projectId: id });
    await the.chat.say("two");
    expect(the.model.requests.map(({ body }) => JSON.stringify(body).includes("Roses"))).toEqual([
      true,
      true,
    ]);
    expect((await send(`/projects/${id}/files/${file.id}`, { method: "DELETE" })).files).toEqual([]);
  });

  it("refuses a blank name and instructions that are too long, and keeps no key", async () => {
    expect((await create({ name: " " })).error.message).toMatch(/name/);
    expect((await create({ name: "a\0" })).error.code).toBe("invalid");
    expect((await create({ name: "a", instructions: "x".repeat(4001) })).error.message).toMatch(/4,000/);
    const key = the.model.env.A0P_MODEL_API_KEY;
    expect((await create({ name: "a", instructions: key })).instructions).not.toContain(key);
  });
});
