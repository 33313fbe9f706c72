import { setTimeout as sleep } from "node:timers/promises";
import { query } from "@/tests/support/database";
import type { TestServer } from "@/tests/support/server";
import { chatTarget, takeTurn } from "../client";
import { firstTokenThenRest, median } from "../measures";
import { addMember, importFor, type Member } from "../members";
import { startApp } from "../stage";
import { createWriter } from "../words";
import type { Scene } from "./peer";
import { ms, type Row, times } from "./table";

const USERS = 1000;
const CONVERSATIONS_EACH = 50;
const MESSAGES_EACH = 20;
const SAMPLES = 300;

/** What an import stores of a user's history, each with the columns that must be unique across users. */
const HISTORY = {
  conversations: ["id"],
  entries: ["conversation_id"],
  search_passages: ["conversation_id"],
  search_postings: [],
  search_totals: [],
};

function history() {
  const { text, between } = createWriter("crowd");
  return Array.from({ length: CONVERSATIONS_EACH }, (_, number) => ({
    title: `Conversation ${number}`,
    messages: Array.from({ length: MESSAGES_EACH }, (_, at) =>
      at % 2
        ? { role: "assistant", content: text(between(15, 50)) }
        : { role: "user", content: text(between(5, 20)) },
    ),
  }));
}

/** Copying one real import takes a tenth of the time of importing a thousand. */
async function copyHistory(url: string, from: string, to: string[]): Promise<void> {
  for (const [table, unique] of Object.entries(HISTORY)) {
    const [{ columns }] = await query(
      url,
      "select array_agg(attname::text order by attnum) as columns from pg_attribute where attrelid = $1::regclass and attnum > 0 and not attisdropped",
      [table],
    );
    const values = (columns as string[]).map((column) => {
      if (column === "user_id") return "copy";
      return unique.some((name) => name === column) ? `md5(copy || "${column}")` : `"${column}"`;
    });
    const copy = `insert into ${table} select ${values} from unnest($2::text[]) copy, lateral (select * from ${table} where user_id = $1 offset 0) row`;
    const halves = [to.slice(0, to.length / 2), to.slice(to.length / 2)];
    await Promise.all(halves.map((half) => query(url, copy, [from, half])));
  }
}

async function fill(server: TestServer): Promise<Member[]> {
  const first = await addMember(server);
  const others: Member[] = [];
  while (others.length < USERS - 1) others.push(await addMember(server));
  await importFor(server, first.token, history());
  await copyHistory(
    server.databaseUrl,
    first.id,
    others.map(({ id }) => id),
  );
  // Left to autovacuum, this would run during the measuring.
  await query(server.databaseUrl, "vacuum analyze");
  await query(server.databaseUrl, "checkpoint");
  return [first, ...others];
}

/** Two new servers, as warm as each other. The full one's turns go round its users, so that no cache holds their rows. */
export async function crowdRows({ model }: Scene): Promise<Row[]> {
  const [empty, full] = await Promise.all([startApp(model.url), startApp(model.url)]);
  try {
    const members = await fill(full);
    const [{ count }] = await query(full.databaseUrl, "select count(*)::int from entries");
    const { phrase, between } = createWriter("questions");
    const alone = chatTarget(empty.url, (await addMember(empty)).token);
    for (const { token } of members)
      await Promise.all([takeTurn(alone), takeTurn(chatTarget(full.url, token))]);
    await sleep(3000);

    async function row(message: string, nextWords: () => string, askers: Member[]): Promise<Row> {
      const [emptyTimes, fullTimes]: [number[], number[]] = [[], []];
      for (const { token } of askers) {
        emptyTimes.push(await firstTokenThenRest({ ...alone, nextWords }));
        fullTimes.push(await firstTokenThenRest({ ...chatTarget(full.url, token), nextWords }));
      }
      const [emptyMs, fullMs] = [median(emptyTimes), median(fullTimes)];
      return {
        measure: `First token with ${USERS.toLocaleString("en")} users and ${count.toLocaleString("en")} messages, ${message}`,
        against: `${ms(emptyMs)} when empty`,
        a0p: ms(fullMs),
        judged: { value: fullMs / emptyMs, must: 1.5, aim: 1.1, show: times },
      };
    }
    return [
      await row('"hi"', () => "hi", members.slice(0, SAMPLES)),
      await row("a question", () => `${phrase(between(4, 12))}?`, members.slice(-SAMPLES)),
    ];
  } finally {
    await Promise.all([empty.stop(), full.stop()]);
  }
}
