import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { call, rounds, startModel } from "../stand-ins/model";
import { openChat, textOf, toolsOf } from "../support/chat";
import { apiAt } from "../support/server";

const TOKEN = "a0p_the-owner-of-an-installed-package";

/** A page, and every script and style that it names. */
export async function checkPage(url: string) {
  const page = await fetch(`${url}/sign-in`);
  assert.equal(page.status, 200);
  const assets = new Set((await page.text()).match(/\/_next\/static\/[\w./~-]+\.(?:js|css)/g));
  assert.ok([...assets].some((path) => path.endsWith(".css")));
  for (const path of [...assets, "/sw.js", "/manifest.webmanifest"])
    assert.equal((await fetch(url + path)).status, 200, path);
}

/**
 * Has `start(env)` launch an a0p, and takes a turn whose tools need the sandbox and a script on a thread.
 * Returns how long the answer took from the launch, and how many conversations the a0p then has.
 */
export async function firstAnswer(start) {
  const model = await startModel(
    rounds(
      call("run_command", { command: "echo installed > note.txt" }),
      call("search_files", { pattern: "insta.led" }),
      "It works.",
    ),
  );
  const began = performance.now();
  const server = start({ ...model.env, PORT: "0", A0P_OWNER_TOKEN: TOKEN });
  try {
    const url = await server.ready();
    const api = apiAt(url, TOKEN);
    const answer = await openChat({ api }, { id: randomUUID() }).say("Try it.");
    const seconds = (performance.now() - began) / 1000;
    assert.equal(textOf(answer), "It works.");
    assert.match(toolsOf(answer)[1].output, /note\.txt/);
    await checkPage(url);
    const { conversations } = await (await api("/api/chat")).json();
    assert.equal(await server.signal("SIGTERM"), 0, server.output());
    assert.doesNotMatch(server.output(), /EACCES|EROFS|Cannot find|Error/);
    return { seconds, conversations: conversations.length, output: server.output() };
  } finally {
    await Promise.all([server.signal("SIGTERM"), model.stop()]);
  }
}
