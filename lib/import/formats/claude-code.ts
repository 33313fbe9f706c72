import {
  type Fields,
  fieldsOf,
  idOf,
  isFields,
  readsOutside,
  speechOf,
  stringOf,
  textsOf,
  timeOf,
} from "./fields";
import type { TranscriptFormat } from "./format";

const INSERTED =
  /^\s*(?:<(?:command-(?:name|message|args)|local-command-\w+|bash-(?:input|stdout|stderr)|ide_\w+|task-notification|user-prompt-submit-hook)>|\[Request interrupted by user)/;
const REMINDER = /<system-reminder>[\s\S]*?(?:<\/system-reminder>\s*|$)/g;
const BOOKKEEPING = new Set<unknown>([
  "file-history-snapshot",
  "queue-operation",
  "custom-title",
  "ai-title",
]);

const typed = (text: string) =>
  INSERTED.test(text) ? "" : text.includes("<system-reminder>") ? text.replace(REMINDER, "").trim() : text;

/** What the user types while the agent works is kept only as an attachment, as are notices from tasks and other agents. */
function interjectionOf({ type, prompt, commandMode = "prompt", origin, isMeta }: Fields): unknown {
  const isTyped = commandMode === "prompt" && (fieldsOf(origin).kind ?? "human") === "human" && !isMeta;
  return type === "queued_command" && isTyped ? prompt : undefined;
}

export const claudeCode: TranscriptFormat = {
  id: "claude-code",
  recognises: (record) =>
    BOOKKEEPING.has(record.type) ||
    (record.type === "summary" && "leafUuid" in record) ||
    ("type" in record && "uuid" in record && "parentUuid" in record) ||
    ((record.type === "user" || record.type === "assistant") && isFields(record.message)),
  read(record) {
    const { content, model } = fieldsOf(record.message);
    const outside = readsOutside(content);
    // A sub-agent's exchange with the main agent, which is on no branch of the user's.
    if (record.isSidechain) return {};
    const hidden =
      record.isMeta || record.isCompactSummary || record.isApiErrorMessage || model === "<synthetic>";
    const interjection = interjectionOf(fieldsOf(record.attachment));
    const role = interjection ? "user" : record.type;
    const written = hidden ? [] : textsOf(interjection ?? content);
    const key = idOf(record.uuid);
    return {
      session: key && idOf(record.sessionId),
      title: stringOf(record.customTitle) ?? stringOf(record.summary),
      suggestedTitle: stringOf(record.aiTitle),
      titleFor: idOf(record.leafUuid),
      key,
      parentKey: idOf(record.parentUuid) ?? idOf(record.logicalParentUuid),
      speech: speechOf(role, role === "user" ? written.map(typed) : written, {
        sourceId: key,
        at: timeOf(record.timestamp),
      }),
      outside,
    };
  },
};
