import { type Fields, fieldsOf, idOf, isFields, isOutsideTool, speechOf, textsOf, timeOf } from "./fields";
import type { TranscriptFormat } from "./format";

const TYPES = new Set<unknown>(["session_meta", "response_item", "event_msg", "turn_context", "compacted"]);
const INSERTED =
  /^\s*(?:<\/?(?:environment_context|user_instructions|user_shell_command|user_action|turn_aborted|subagent_notification|skill|image)\b|# AGENTS\.md instructions)/;
/** The editor's extension puts the open files before what was asked. */
const EDITOR_CONTEXT =
  /^\s*# (?:Context from my IDE setup|Files mentioned by the user):[\s\S]*?\n## My request(?: for Codex)?:\s*/;

const typed = (text: string) => (INSERTED.test(text) ? "" : text.replace(EDITOR_CONTEXT, ""));

/** Until September 2025 a session had a bare header, and its items had nothing around them. */
const isOldHeader = (record: Fields) =>
  "instructions" in record && "id" in record && "timestamp" in record && !("role" in record);

export const codex: TranscriptFormat = {
  id: "codex",
  recognises: (record) =>
    (TYPES.has(record.type) && isFields(record.payload)) ||
    isOldHeader(record) ||
    record.record_type === "state",
  read(record) {
    const isWrapped = "payload" in record;
    const payload = isWrapped ? fieldsOf(record.payload) : record;
    if (record.type === "session_meta" || isOldHeader(record))
      return { opens: true, session: idOf(payload.id) };
    // An `event_msg` repeats what a `response_item` says.
    if (isWrapped && record.type !== "response_item") return {};
    const { type, role, name, content } = payload;
    const written = type === "message" ? textsOf(content) : [];
    const texts = role === "user" ? written.map(typed) : written;
    return {
      speech: speechOf(role, texts, { sourceId: idOf(payload.id), at: timeOf(record.timestamp) }),
      outside: isOutsideTool(type) || isOutsideTool(name),
    };
  },
};
