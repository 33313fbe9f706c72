import { fieldsOf, idOf, isFields, isOutsideTool, speechOf, textsOf, timeOf } from "./fields";
import type { TranscriptFormat } from "./format";

const TYPES = new Set<unknown>(["session_meta", "response_item", "event_msg", "turn_context", "compacted"]);
const INSERTED =
  /^\s*(?:<\/?(?:environment_context|user_instructions|user_shell_command|user_action|turn_aborted|skill|image)\b|# AGENTS\.md instructions)/;

export const codex: TranscriptFormat = {
  id: "codex",
  recognises: (record) => TYPES.has(record.type) && isFields(record.payload),
  read(record) {
    const payload = fieldsOf(record.payload);
    if (record.type === "session_meta") return { opens: true, session: idOf(payload.id) };
    // An `event_msg` repeats what a `response_item` says.
    if (record.type !== "response_item") return {};
    const { type, role, name, content } = payload;
    const written = type === "message" ? textsOf(content) : [];
    const texts = role === "user" ? written.filter((text) => !INSERTED.test(text)) : written;
    return {
      speech: speechOf(role, texts, { sourceId: idOf(payload.id), at: timeOf(record.timestamp) }),
      outside: isOutsideTool(type) || isOutsideTool(name),
    };
  },
};
