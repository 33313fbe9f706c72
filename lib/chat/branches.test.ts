import { describe, expect, it } from "vitest";
import { rounds } from "@/tests/stand-ins/model";
import { readAnswer, textOf, until } from "@/tests/support/chat";
import { callThatAsks, gate, turnsOf, withChatApp } from "@/tests/support/chat-app";
import { query } from "@/tests/support/database";

const the = withChatApp();
const post = (body) => the.app.api("/api/chat", { json: { id: the.chat.id, ...body } });
const answerTo = async (body) => readAnswer(await post(body)).finished;
const edit = (messageId, text, id = messageId) => ({
  messageId,
  message: { id, parts: [{ type: "text", text }] },
});
const again = (messageId, more = {}) => ({ trigger: "regenerate-message", messageId, ...more });
const switchTo = (messageId) => the.app.api(`/api/chat/${the.chat.id}/branch`, { json: { messageId } });
const shown = async () => (await the.chat.read()).messages.map(textOf);
const siblings = async () => (await the.chat.read()).messages.map(({ metadata }) => metadata?.siblings);

describe("editing", () => {
  it("branches off, keeps the old branch, and switches back to its newest leaf", async () => {
    await the.chat.say("one");
    await the.chat.say("two", { messageId: "m2" });
    await the.chat.say("three");
    await answerTo(edit("m2", "deux", "m2b"));

    expect(turnsOf(the.model.requests.at(-1))).toEqual(["one", "Re: one", "deux"]);
    expect(await shown()).toEqual(["one", "Re: one", "deux", "Re: deux"]);
    expect(await siblings()).toEqual([undefined, undefined, ["m2", "m2b"], undefined]);

    await switchTo("m2");
    await the.chat.say("four");
    expect(turnsOf(the.model.requests.at(-1)).filter((_, at) => at % 2 === 0)).toEqual([
      "one",
      "two",
      "three",
      "four",
    ]);
  });

  it("gives an edited first message no history", async () => {
    await the.chat.say("one", { messageId: "m1" });
    await answerTo(edit("m1", "uno"));
    expect(turnsOf(the.model.requests.at(-1))).toEqual(["uno"]);
    expect((await siblings())[0]).toHaveLength(2);
  });

  it.each([
    ["its own id", "m1b"],
    ["the same id", "m1"],
  ])("is harmless to send twice at once under %s", async (_, id) => {
    await the.chat.say("one", { messageId: "m1" });
    const answers = await Promise.all([1, 2, 3].map(() => answerTo(edit("m1", "uno", id))));
    expect(new Set(answers.map((answer) => answer.id)).size).toBe(1);
    expect(answers.map(textOf)).toEqual(Array(3).fill("Re: uno"));
    expect(the.model.requests).toHaveLength(2);
  });

  it("takes other text under a seen id for a resend unless messageId asks for an edit", async () => {
    const first = await the.chat.say("one", { messageId: "m1" });
    expect((await the.chat.say("other", { messageId: "m1" })).id).toBe(first.id);
    expect(await shown()).toEqual(["one", "Re: one"]);
  });

  it("can go back to an earlier wording under the same id", async () => {
    await the.chat.say("one", { messageId: "m1" });
    await answerTo(edit("m1", "uno"));
    await answerTo(edit("m1", "one"));
    expect(await shown()).toEqual(["one", "Re: one"]);
    expect((await siblings())[0]).toHaveLength(3);
  });

  it("refuses an answer's id and an unknown one, and stores nothing", async () => {
    const answer = await the.chat.say("one");
    expect((await post(edit(answer.id, "x", "new"))).status).toBe(409);
    expect((await post(edit("nothing", "x", "new"))).status).toBe(404);
    expect((await post(again("nothing"))).status).toBe(404);
    expect((await switchTo("nothing")).status).toBe(404);
    expect((await post({})).status).toBe(422);
    expect(await shown()).toEqual(["one", "Re: one"]);
  });
});

describe("regenerating", () => {
  it("adds an answer beside the first, once for each requestId", async () => {
    const first = await the.chat.say("one");
    const [second, resent] = await Promise.all(
      [1, 2].map(() => answerTo(again(first.id, { requestId: "r" }))),
    );
    expect(resent.id).toBe(second.id);
    expect(the.model.requests.map(turnsOf)).toEqual([["one"], ["one"]]);
    const third = await answerTo(again());
    expect(await siblings()).toEqual([undefined, [first.id, second.id, third.id]]);
  });

  it("may use another slot, and stores none unless one was asked for", async () => {
    await the.app.api("/api/agent/slots/other", {
      method: "PATCH",
      json: { baseUrl: the.model.url, model: "stand-in-large" },
    });
    const held = gate();
    the.model.script = () => ({ hold: held.opened, rest: "Done." });
    const running = await the.chat.start("one");
    expect(await query(the.app.databaseUrl, "select slot from turns")).toEqual([{ slot: null }]);
    held.open();
    const second = await answerTo(again((await running.finished).id, { slot: "other" }));
    expect(second.metadata).toMatchObject({ slot: "other", model: "stand-in-large", outcome: "done" });
  });

  it("stops a running turn first, while a switch is refused", async () => {
    const first = await the.chat.say("one");
    the.model.script = () => ({ text: "Half ", breaks: "hang" });
    const second = readAnswer(await post(again(first.id)));
    await until(() => textOf(second.message));
    expect((await switchTo(first.id)).status).toBe(409);

    the.model.script = () => "Whole.";
    expect(textOf(await answerTo(again()))).toBe("Whole.");
    await switchTo((await second.finished).id);
    expect(await the.chat.settled()).toSatisfy(
      (kept) => textOf(kept) === "Half " && kept.metadata.outcome === "stopped",
    );
  });

  it("withdraws an approval that the replaced answer waited for", async () => {
    the.model.script = rounds(callThatAsks(), "Done.");
    const waiting = await the.chat.say("one");
    the.model.script = () => "No need.";
    expect(textOf(await answerTo(again(waiting.id)))).toBe("No need.");
    expect(await the.chat.approval()).toBeUndefined();
  });
});

describe("reading", () => {
  const insert = (select) =>
    query(
      the.app.databaseUrl,
      `insert into entries (conversation_id, user_id, id, parent_id, role, parts, outcome)
       select c.id, c.user_id, rows.* from conversations c, (${select}) rows where c.id = '${the.chat.id}'`,
    );

  it("takes a summary for no branch", async () => {
    const first = await the.chat.say("one", { messageId: "m1" });
    const last = await the.chat.say("two");
    for (const { id } of [first, last])
      await insert(`select 's-${id}', '${id}', 'summary', '[]'::json, null`);
    await switchTo("m1");
    expect(await siblings()).toEqual(Array(4).fill(undefined));
    expect((await switchTo(`s-${last.id}`)).status).toBe(404);
  });

  it("finds the versions of a page's first message among 5,000", async () => {
    const { id } = await the.chat.say("one");
    await insert(`select 'e' || n, case n when 1 then '${id}' else 'e' || n - 1 end,
      case n % 2 when 1 then 'user' else 'assistant' end, '[{"type":"text","text":"x"}]'::json, 'done'
      from generate_series(1, 5000) n`);
    await switchTo(id);
    await answerTo(edit("e4999", "last", "edited"));

    const page = await (await the.app.api(`/api/chat/${the.chat.id}?limit=2`)).json();
    expect(page.hasEarlier).toBe(true);
    expect(page.messages.map(({ metadata }) => metadata.siblings)).toEqual([["e4999", "edited"], undefined]);
  });

  it("pages through conversations of the same instant, and still takes a bare time", async () => {
    await query(
      the.app.databaseUrl,
      `insert into conversations (id, user_id, title, head_id, updated_at)
      select 'tie' || n, users.id, '', '', '2001-01-01T00:00:00.000500Z' from users, generate_series(1, 5) n`,
    );
    const page = async (before) =>
      (await (await the.app.api(`/api/chat?limit=2&before=${before}`)).json()).conversations;
    const ids = [];
    for (
      let rows = await page("2002-01-01T00:00:00.000Z");
      rows.length > 0;
      rows = await page(rows.at(-1).cursor)
    )
      ids.push(...rows.map(({ id }) => id));
    expect(ids).toEqual(["tie5", "tie4", "tie3", "tie2", "tie1"]);
    expect((await the.app.api("/api/chat?before=yesterday~x")).status).toBe(422);
  });

  it("is searched by the words of a title, in either case and any script", async () => {
    const titles = ["Über Zürich", "ОТЧЁТ за май", "Ο ΔΡΟΜΟΣ", "100% a_b", "Straße 東京"];
    await query(
      the.app.databaseUrl,
      `insert into conversations (id, user_id, title, head_id)
      select md5(title), users.id, title, '' from users, unnest($1::text[]) title where role = 'owner'`,
      [titles],
    );
    const ask = (title) => the.app.api(`/api/chat?${new URLSearchParams({ title })}`);
    const found = async (words) => (await (await ask(words)).json()).conversations.map(({ title }) => title);
    for (const [at, words] of ["ZÜR über", "отчёт", "δρομος", "%", "東京 straße"].entries())
      expect(await found(words)).toEqual([titles[at]]);
    expect(await found("über bern")).toEqual([]);
    expect((await ask("a\0")).status).toBe(422);
  });
});
