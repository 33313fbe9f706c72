import { expect } from "vitest";
import { checkBundle } from "@/lib/why/check-bundle";

/** One answer's routes. */
export function openWhy(app, chat, answer) {
  const path = `/api/chat/${chat.id}/why/${answer.id}`;
  async function read(response: Response) {
    const text = await response.text();
    expect(response.status, text).toBe(200);
    return text;
  }
  const why = {
    path,
    timeline: async () => JSON.parse(await read(await app.api(path))),
    bundle: async () => read(await app.api(`${path}/bundle`)),
    checked: async () => checkBundle(await why.bundle()),
  };
  return why;
}

export const kindsOf = ({ steps }) => steps.map(({ kind, depth }) => "  ".repeat(depth) + kind);
export const stepsIn = ({ steps }, kind) => steps.filter((step) => step.kind === kind);
