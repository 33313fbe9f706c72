import { fieldsOf, idOf, isFields, readsOutside, speechOf, stringOf, textsOf, timeOf } from "./fields";
import type { TranscriptFormat } from "./format";
import { asDelivered, openEnvelope } from "./openclaw-envelope";
import { sideOf } from "./speakers";

/** OpenClaw keeps its sessions in the format of pi, the agent that it is built on. */
export const pi: TranscriptFormat = {
  id: "pi",
  recognises: (record) =>
    (record.type === "session" && "id" in record) || (record.type === "message" && isFields(record.message)),
  read(record) {
    const key = idOf(record.id);
    if (record.type === "session") return { opens: true, session: key, title: stringOf(record.title) };
    const { role, content, timestamp } = fieldsOf(record.type === "message" && record.message);
    const side = sideOf(stringOf(role) ?? "");
    const opened = side === "user" ? textsOf(content).map(openEnvelope) : [];
    const texts = side === "user" ? opened.map(({ words }) => words) : textsOf(content).map(asDelivered);
    return {
      title: record.type === "session_info" ? stringOf(record.name) : undefined,
      key,
      parentKey: idOf(record.parentId),
      speech: speechOf(side, texts, {
        sourceId: key,
        at: timeOf(record.timestamp) ?? timeOf(timestamp),
      }),
      outside: readsOutside(content) || opened.some(({ quotesOthers }) => quotesOthers),
    };
  },
};
