import { expect } from "vitest";

export function sendFile(app, name: string, content, token?: string): Promise<Response> {
  const body = new FormData();
  const bytes =
    typeof content === "string" || content instanceof Uint8Array ? content : JSON.stringify(content);
  body.append("file", new Blob([bytes]), name);
  return app.api("/api/import", { method: "POST", body, token });
}

export async function untilImport(
  app,
  id: string,
  holds = ({ status }) => status !== "running",
  token?: string,
) {
  for (;;) {
    const view = await (await app.api(`/api/import/${id}`, { token })).json();
    if (holds(view)) return view;
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
}

/** Sends text, bytes or a value as JSON, and gives the import once it has ended. */
export async function importFile(app, name: string, content, token?: string) {
  const response = await sendFile(app, name, content, token);
  const reply = await response.json();
  expect(reply).toEqual({ id: expect.any(String) });
  return untilImport(app, reply.id, undefined, token);
}

/** One branch, in the shape of ChatGPT's export. Its ids depend only on the title and each message's place. */
export function chatGptConversation(title: string, messages) {
  const mapping = { root: { id: "root", message: null, parent: null } };
  let parent = "root";
  for (const [at, { role, name, text, ...rest }] of messages.entries()) {
    const id = `node-${at}`;
    const content = { content_type: "text", parts: [text] };
    mapping[id] = {
      id,
      parent,
      message: { id, author: { role, name }, create_time: 1_700_000_000 + at, content, ...rest },
    };
    parent = id;
  }
  return { id: `id of ${title}`, title, create_time: 1_700_000_000, mapping, current_node: parent };
}

export const manyConversations = (count: number, length = 2) =>
  Array.from({ length: count }, (_, number) => ({
    title: `Conversation ${number}`,
    messages: Array.from({ length }, (_, at) => ({
      role: at % 2 ? "assistant" : "user",
      content: `Message ${at} of conversation ${number}`,
    })),
  }));
