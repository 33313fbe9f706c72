import { AppError } from "@/engine/errors";
import { buildTree } from "@/engine/import/build-tree";
import {
  type Fields,
  fieldsOf,
  idOf,
  isFields,
  isOutsideTool,
  listOf,
  nameOf,
  readsOutside,
  speechOf,
  stringOf,
  textsOf,
  timeOf,
} from "./fields";
import type { TranscriptFormat, WholeFormat } from "./format";
import { type SpokenNode, sideOf, withSides } from "./speakers";

const labelOf = (message: Fields) =>
  nameOf(message.role ?? message.speaker ?? message.sender ?? message.actor ?? message.from);
const contentOf = (message: Fields) => message.content ?? message.text ?? message.parts ?? message.value;
const dateOf = (value: Fields) => timeOf(value.createdAt ?? value.created_at ?? value.timestamp);

function readMessage(message: Fields): Omit<SpokenNode, "key"> {
  const label = labelOf(message) ?? "";
  const side = sideOf(label);
  const content = contentOf(message);
  const name = nameOf(message.name);
  return {
    speaker: side ? undefined : label,
    speech: speechOf(side ?? "user", textsOf(typeof content === "number" ? String(content) : content), {
      ...(name && { name }),
      sourceId: idOf(message.id),
      at: dateOf(message),
      ...(message.forgotten === true && { forgotten: true }),
    }),
    outside:
      message.untrusted === true ||
      readsOutside(content) ||
      readsOutside(message.tool_calls) ||
      (side === "hidden" && isOutsideTool(name)),
  };
}

function checked(message: unknown, at: number): Fields {
  const fault = (what: string) => new AppError("invalid", `Its message ${at + 1} ${what}.`);
  if (!isFields(message) || !labelOf(message)) throw fault("has no “role”");
  const content = contentOf(message);
  const isReadable = isFields(content) ? textsOf(content).length > 0 : content !== undefined;
  const mayBeEmpty = message.content === null || "tool_calls" in message || "function_call" in message;
  if (!isReadable && !mayBeEmpty && sideOf(labelOf(message) ?? "") !== "hidden")
    throw fault("has no text in “content”");
  return message;
}

/** ShareGPT and data sets like it give the list other names, which may also mean a list of conversations. */
const otherListOf = ({ turns, conversation, conversations }: Fields) =>
  Array.isArray(turns)
    ? turns
    : [conversation, conversations].map(listOf).find(([first]) => labelOf(fieldsOf(first)));

/** a0p's own format, and any other conversation that is a list of messages with a role and a content. */
export const messageList: WholeFormat = {
  recognises: (value) => "messages" in value || otherListOf(value) !== undefined,
  read(value) {
    const listed = value.messages ?? otherListOf(value);
    if (!Array.isArray(listed)) throw new AppError("invalid", "Its “messages” are not a list.");
    const messages = [...listed, ...listOf(value.branches)].map(checked);
    const keys = new Map(messages.map(({ id }, at) => [idOf(id), String(at)]));
    keys.delete(undefined);
    const nodes = messages.map((message, at) => ({
      ...readMessage(message),
      key: String(at),
      parentKey: message.parentId === null ? undefined : (keys.get(idOf(message.parentId)) ?? String(at - 1)),
    }));
    return {
      format: "messages",
      sourceId: idOf(value.id),
      title: stringOf(value.title) ?? stringOf(value.name),
      createdAt: dateOf(value),
      updatedAt: timeOf(value.updatedAt ?? value.updated_at),
      private: value.private === true,
      outside: value.outside === true,
      ...buildTree(withSides(nodes), String(listed.length - 1)),
    };
  },
};

/** The same messages with no conversation around them. */
export const looseMessages: TranscriptFormat = {
  id: "messages",
  recognises: (record) =>
    labelOf(record) !== undefined && (contentOf(record) !== undefined || "tool_calls" in record),
  read: (record) => ({
    ...readMessage(record),
    session: idOf(record.conversationId ?? record.conversation_id ?? record.sessionId ?? record.session_id),
  }),
};
