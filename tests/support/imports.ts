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
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}

/** Sends text, bytes or a value as JSON, and gives the import once it has ended. */
export async function importFile(app, name: string, content, token?: string) {
  const response = await sendFile(app, name, content, token);
  const reply = await response.json();
  expect(reply).toEqual({ id: expect.any(String) });
  return untilImport(app, reply.id, undefined, token);
}
