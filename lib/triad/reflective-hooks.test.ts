import { expect, it } from "vitest";
import { textOf } from "@/tests/support/chat";
import { setSettings } from "@/tests/support/configure";
import { query } from "@/tests/support/database";
import { withHooksApp } from "@/tests/support/hooks-app";

const the = withHooksApp();

it("shows a hook the checked answer, and keeps no draft that the hook has not seen", async () => {
  await setSettings(the.app, { psiMode: "reflective" });
  await the.addHook(["after_generate"]);
  the.webhook.answer = () => ({ action: "amend", text: "It is a secret." });
  the.model.script = ({ said }) =>
    said === "hi" ? "It is sordfish." : "<revised>It is swordfish.</revised>";
  const heard = await the.chat.start("hi");
  expect(textOf(await heard.finished)).toBe("It is a secret.");
  expect(the.webhook.deliveries.map(({ data }) => data.text)).toEqual(["It is swordfish."]);
  const stored = await query(the.app.databaseUrl, "select parts from entries");
  expect(JSON.stringify([heard.chunks, stored])).not.toContain("ordfish");
});
