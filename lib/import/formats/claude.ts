import { AppError } from "@/engine/errors";
import { buildTree, type SourceNode } from "@/engine/import/build-tree";
import { fenced } from "@/engine/text/fenced";
import {
  type Fields,
  fieldsOf,
  idOf,
  listOf,
  readsOutside,
  speechOf,
  stringOf,
  textsOf,
  timeOf,
} from "./fields";
import type { WholeFormat } from "./format";

const TAGGED = /<(antThinking|antArtifact)\b([^<>]*)>([\s\S]*?)(?:<\/\1>\n*|$)/g;

function artifact(title: unknown, language: unknown, content: string): string {
  const heading = stringOf(title) ? `**${title}**\n\n` : "";
  return heading + fenced(content.replace(/^\n/, "").trimEnd(), stringOf(language));
}

/** Thinking goes, and an artifact becomes a block of code. */
function withoutTags(text: string): string {
  const plain = text.replace(TAGGED, (_, tag: string, attributes: string, content: string) => {
    const attribute = (name: string) => new RegExp(`\\b${name}="([^"]*)"`).exec(attributes)?.[1];
    return tag === "antThinking" ? "" : `${artifact(attribute("title"), attribute("language"), content)}\n\n`;
  });
  return plain.trim();
}

function answerTexts(block: unknown): string[] {
  const { type, name, input } = fieldsOf(block);
  const { title, language, content } = fieldsOf(input);
  const isArtifact = type === "tool_use" && name === "artifacts" && typeof content === "string";
  return isArtifact ? [artifact(title, language, content)] : textsOf(block).map(withoutTags);
}

function toSpeech(message: Fields) {
  const role = message.sender === "human" ? "user" : message.sender;
  const [inBlocks, inText] = [listOf(message.content), [message.text]].map((blocks) =>
    blocks.flatMap(role === "user" ? textsOf : answerTexts),
  );
  // Beside blocks, `text` also holds the thinking, and a notice in place of each tool call.
  const texts = listOf(message.content).some((block) => fieldsOf(block).type !== "text") || inBlocks?.length;
  const details = { sourceId: idOf(message.uuid), at: timeOf(message.created_at) };
  return speechOf(role, (texts ? inBlocks : inText) ?? [], details);
}

export const claude: WholeFormat = {
  recognises: (value) => "chat_messages" in value,
  read(value) {
    if (!Array.isArray(value.chat_messages))
      throw new AppError("invalid", "Its messages (“chat_messages”) are not a list.");
    const messages = value.chat_messages.map(fieldsOf);
    const keys = new Map(messages.map(({ uuid }, at) => [uuid, String(at)]));
    const keyOf = (uuid: unknown) => (uuid ? keys.get(uuid) : undefined);
    // Older exports name no parents, and hold one branch.
    const isTree = messages.some((message) => keyOf(message.parent_message_uuid));
    const nodes = messages.map(
      (message, at): SourceNode => ({
        key: String(at),
        parentKey: isTree ? keyOf(message.parent_message_uuid) : String(at - 1),
        speech: toSpeech(message),
        outside: readsOutside(message.content),
      }),
    );
    return {
      format: "claude",
      sourceId: idOf(value.uuid),
      title: stringOf(value.name),
      createdAt: timeOf(value.created_at),
      updatedAt: timeOf(value.updated_at),
      ...buildTree(nodes, keyOf(value.current_leaf_message_uuid)),
    };
  },
};
