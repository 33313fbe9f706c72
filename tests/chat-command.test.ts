import { spawn } from "node:child_process";
import { once } from "node:events";
import { statSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { systemEnvironment } from "@/cli/system-environment";
import { call, rounds, startModel } from "./stand-ins/model";
import { openChat, until } from "./support/chat";
import { callThatAsks, turnsOf } from "./support/chat-app";
import { A0P } from "./support/launcher";
import { startServer } from "./support/server";

let model, server;
const children = [];

beforeAll(async () => {
  model = await startModel();
  server = await startServer({ env: model.env });
});
afterAll(async () => {
  for (const child of children) child.kill("SIGKILL");
  await Promise.all([server?.stop(), model?.stop()]);
});
beforeEach(() => {
  model.requests.length = 0;
  model.script = ({ said }) => `Re: ${said}`;
});

function start([program, ...args], env = {}) {
  const local = { A0P_ENV_FILE: "/dev/null", A0P_DATA_DIR: server.dataDir, DATABASE_URL: server.databaseUrl };
  const child = spawn(program, args, {
    env: { ...systemEnvironment(process.env), NODE_OPTIONS: undefined, ...local, ...env },
  });
  children.push(child);
  const run = { child, out: "", aside: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => (run.out += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (run.aside += text));
  run.ended = once(child, "close").then(([code]) => ({ code, out: run.out, aside: run.aside }));
  return run;
}

function chat(args, { input = "", env = {} } = {}) {
  const run = start([...A0P, "chat", ...args], env);
  run.child.stdin.end(input);
  return run;
}

const read = async (path) => (await server.api(path)).json();
const latest = async () => openChat(server, { id: (await read("/api/chat?limit=1")).conversations[0].id });

describe("asked once", () => {
  it("prints only the answer on stdout, without its escape codes", async () => {
    model.script = rounds(call("read_file", { path: "\x1b]0;x\x07.txt" }), "It is \x1b[2Jmissing.");
    const { code, out, aside } = await chat(["Read", "it"]).ended;
    expect([code, out]).toEqual([0, "It is \ufffd[2Jmissing.\n"]);
    expect(aside).toMatch(/· Read .*failed\n.*stand-in · [\d,]+ tokens · \$0\.0/s);
    expect(aside).not.toContain("\x1b");
  });

  it("keeps one token, and replaces it once it is revoked", async () => {
    const tokens = async () => (await read("/api/tokens")).tokens.filter(({ name }) => name === "a0p chat");
    await chat(["Hi"]).ended;
    await server.api(`/api/tokens/${(await tokens())[0].id}`, { method: "DELETE" });
    const runs = await Promise.all([chat(["One"]).ended, chat(["Two"]).ended]);
    expect(runs.map(({ out }) => out)).toEqual(["Re: One\n", "Re: Two\n"]);
    expect(await tokens()).toHaveLength(1);
    expect(statSync(join(server.dataDir, "chat.token")).mode & 0o077).toBe(0);
  });

  it("adds piped text, and goes on with a conversation, on a server that is named", async () => {
    const env = {
      A0P_DATA_DIR: join(server.dataDir, "none"),
      A0P_URL: `${server.url}/`,
      A0P_TOKEN: server.ownerToken,
    };
    await chat(["Sum up"], { input: Buffer.from("\ufeffcafé", "utf16le"), env }).ended;
    await chat(["--continue", "--slot", "a"], { input: "Shorter", env }).ended;
    expect(turnsOf(model.requests[1])).toEqual(["Sum up\n\ncafé", "Re: Sum up\n\ncafé", "Shorter"]);
  });

  it("approves nothing, whatever is piped in", async () => {
    model.script = rounds(callThatAsks(), "Done.");
    const { code, aside } = await chat(["Run it"], { input: "y\ny\n" }).ended;
    expect([code, (await (await latest()).read()).status]).toEqual([3, "waiting"]);
    expect(aside).toContain('"command": "echo hello"');
  });

  it("stops the turn on Ctrl-C", async () => {
    model.script = () => ({ text: "Thinking", breaks: "hang" });
    const run = chat(["Go"]);
    await until(() => run.out);
    run.child.kill("SIGINT");
    expect((await run.ended).code).toBe(130);
    expect((await (await latest()).settled()).metadata.outcome).toBe("stopped");
  });

  it("says what is wrong", async () => {
    model.script = () => ({ status: 400, text: "No such thing" });
    const cases = [
      [chat(["Hi"]), 1, "No such thing"],
      [chat([]), 2, "nothing to ask"],
      [chat(["Hi"], { env: { A0P_DATA_DIR: join(server.dataDir, "none") } }), 1, "a0p is not running"],
      [chat(["Hi", "--url", new URL(model.url).origin]), 1, "needs a token"],
      [chat(["Hi", "--token", "a0p_wrong"]), 1, "does not accept this token"],
      [chat(["Hi", "--slot", "zz"]), 1, 'no slot "zz"'],
      [chat(["Hi", "--conversation", "nothing"]), 1, "does not exist"],
    ];
    for (const [run, code, words] of cases)
      expect(await run.ended).toEqual({ code, out: "", aside: expect.stringContaining(words) });
  });

  it.each(["crash", "restart"])(
    "picks the answer up after a %s of the server, and prints it once",
    async (what) => {
      model.script = () =>
        model.requests.length === 1 ? { text: "One two ", breaks: "hang" } : "One two three";
      const run = chat(["Count"]);
      await until(() => run.out === "One two ");
      if (what === "crash") await server.kill9();
      await server.restart();
      expect(await run.ended).toEqual({
        code: 0,
        out: "One two three\n",
        aside: expect.stringContaining("connection was lost"),
      });
    },
  );
});

it("at a terminal: asks for approvals, stops on Ctrl-C, takes a paste whole, and has commands", async () => {
  const command = [...A0P, "chat"];
  const inTerminal =
    process.platform === "darwin"
      ? ["/dev/null", ...command]
      : ["-ec", `exec '${command.join("' '")}'`, "/dev/null"];
  const run = start(["script", "-q", ...inTerminal]);
  async function type(keys, awaited) {
    const from = run.out.length;
    run.child.stdin.write(keys);
    await until(() => awaited.test(run.out.slice(from)));
  }
  await type("", /›/);

  model.script = rounds(callThatAsks(), ({ results }) => `It gave ${results[0]}`);
  await type("Run it\r", /"command": "echo hello".*Allow it\?/s);
  await type("y\r", /It gave.*hello.*›/s);
  await type("Again\r", /Allow it\?/);
  await type("\r", /: denied.*›/s);

  model.script = () => ({ text: "Thinking", breaks: "hang" });
  await type("Go\r", /Thinking/);
  await type("\x03", /Stopped.*›/s);

  model.script = () => "Read.";
  await type("/new\r", /new conversation.*›/s);
  await type("/model a\r", /stand-in \(chosen\).*›/s);
  await type("\x1b[200~one\rtwo\x1b[201~\r", /Read\..*›/s);
  expect(turnsOf(model.requests.at(-1)).at(-1)).toBe("one\ntwo");
  expect((await (await latest()).read()).messages).toHaveLength(2);
  await type("/tea\r", /no command \/tea.*›/s);
  await server.api("/api/skills", { json: { name: "tea", description: "Brews.", instructions: "Boil." } });
  await type("/tea\r", /waiting for your approval.*›/s);
  await type("/budget\r", /of \$25\.00 is spent.*›/s);
  await type("/help\r", /\/new.*›/s);
  run.child.stdin.write("\x04");
  expect((await run.ended).code).toBe(0);
});
