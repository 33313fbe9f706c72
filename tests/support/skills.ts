import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { openChat } from "./chat";

export const skillText = (name: string, description: string, body = `Steps of ${name}.`, more = "") =>
  `---\nname: ${name}\ndescription: ${description}\n${more}---\n\n${body}\n`;

const REAL = join(import.meta.dirname, "../../../shared/data/skills");

/** Public skills by folder, where the test data lies beside the checkout. */
export const realSkills: Record<string, string> | undefined = existsSync(REAL)
  ? Object.fromEntries(
      readdirSync(REAL).map((name) => [name, readFileSync(join(REAL, name, "SKILL.md"), "utf8")]),
    )
  : undefined;

/** A new member with no skills, and their ways to the routes. */
export async function memberOf(app) {
  const email = `${crypto.randomUUID()}@example.com`;
  const { id, token } = await (await app.api("/api/admin/users", { json: { email } })).json();
  const api = (path, options = {}) => app.api(path, { token, ...options });
  async function send(path, options = {}) {
    const response = await api(path, options);
    if (!response.ok) throw new Error(`${response.status} ${(await response.json()).error.message}`);
    return response.json();
  }
  const member = {
    id,
    token,
    api,
    send,
    post: (path) => send(path, { method: "POST" }),
    remove: (path) => send(path, { method: "DELETE" }),
    set: (json) => send("/api/settings", { method: "PATCH", json }),
    chat: () => openChat(app, { token }),
    skills: async () => (await send("/api/skills")).skills,
    traits: async () => (await send("/api/traits")).traits,
    upload(files) {
      const body = new FormData();
      for (const [name, content] of Object.entries(files)) body.append("file", new Blob([content]), name);
      return send("/api/skills/import", { method: "POST", body });
    },
    approve: ({ id, version }) => member.post(`/api/skills/${id}/versions/${version}/approve`),
    /** Imports one skill and approves it. */
    async learn(files) {
      const { skills } = await member.upload(typeof files === "string" ? { "SKILL.md": files } : files);
      await member.approve(skills[0]);
      return skills[0];
    },
  };
  return member;
}

/** All that the model was sent in its latest request. */
export const lastPrompt = (model) => JSON.stringify(model.requests.at(-1).body.messages);
