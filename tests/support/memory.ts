import { randomUUID } from "node:crypto";
import { openChat } from "./chat";

/** A new member of an app from `withChatApp`, whose memory is empty. */
export async function newMember(app) {
  const made = await app.api("/api/admin/users", { json: { email: `${randomUUID()}@example.test` } });
  const { id, token } = await made.json();
  const api = (path, options = {}) => app.api(path, { token, ...options });
  const read = async (path, options = {}) => (await api(path, options)).json();
  const search = async (q, limit = 10) =>
    (await read(`/api/search?${new URLSearchParams({ q, limit })}`)).results;
  return {
    ...{ id, token, api, read, search },
    chat: () => openChat(app, { token }),
    found: async (q) => (await search(q)).map(({ text }) => text),
    facts: async () => (await read("/api/facts")).facts,
    save: (text, topic = undefined) => read("/api/facts", { json: { text, topic } }),
  };
}

/** All that the model's last request held, but for the user's last message. */
export const toldBesides = (model) => {
  const { messages } = model.requests.at(-1).body;
  const asked = messages.findLastIndex(({ role }) => role === "user");
  return JSON.stringify(messages.toSpliced(asked, 1));
};
