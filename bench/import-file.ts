import { randomUUID } from "node:crypto";
import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { createWriter, type Writer } from "./words";

const START_SECONDS = 1_700_000_000;

interface Node {
  id: string;
  message: unknown;
  parent: string | null;
  children: string[];
}

/** With the bookkeeping of a real export, a regenerated answer now and then, and a tenth of the turns browsing. */
function conversationOf(writer: Writer, startedAt: number) {
  const root: Node = { id: randomUUID(), message: null, parent: null, children: [] };
  const mapping = { [root.id]: root };
  const said = { messages: 0, chars: 0 };
  let time = startedAt;

  function add(parent: Node, role: string, text: string): Node {
    const id = randomUUID();
    time += writer.between(2, 90) + writer.random();
    const message = {
      ...{ id, author: { role, name: role === "tool" ? "web.run" : null, metadata: {} } },
      ...{ create_time: time, update_time: null, content: { content_type: "text", parts: [text] } },
      ...{ status: "finished_successfully", end_turn: role === "assistant", weight: 1, recipient: "all" },
      metadata: {
        model_slug: "gpt-4o",
        parent_id: parent.id,
        request_id: randomUUID(),
        timestamp_: "absolute",
      },
    };
    const node = { id, message, parent: parent.id, children: [] };
    mapping[id] = node;
    parent.children.push(id);
    if (role !== "tool")
      Object.assign(said, { messages: said.messages + 1, chars: said.chars + text.length });
    return node;
  }

  let head = root;
  for (let turns = Math.floor(60 ** writer.random()); turns > 0; turns--) {
    head = add(head, "user", writer.message("user"));
    if (writer.random() < 0.1) head = add(head, "tool", writer.text(writer.between(500, 2500)));
    if (writer.random() < 0.05) add(head, "assistant", writer.message("assistant"));
    head = add(head, "assistant", writer.message("assistant"));
  }
  const id = randomUUID();
  const heading = { title: writer.phrase(4), create_time: startedAt, update_time: time };
  return { ...said, value: { ...heading, mapping, current_node: head.id, conversation_id: id, id } };
}

/** Writes a `conversations.json` of at least this many bytes, and says what is in it. */
export async function writeChatGptExport(path: string, leastBytes: number) {
  const writer = createWriter("import");
  const totals = { bytes: 0, conversations: 0, messages: 0, chars: 0 };
  function* text() {
    while (totals.bytes < leastBytes) {
      const { value, messages, chars } = conversationOf(writer, START_SECONDS + totals.conversations * 3600);
      const json = (totals.conversations++ === 0 ? "[" : ",") + JSON.stringify(value);
      totals.bytes += json.length;
      totals.messages += messages;
      totals.chars += chars;
      yield json;
    }
    yield "]";
  }
  await pipeline(text, createWriteStream(path));
  return totals;
}
