import { AppError } from "@/engine/errors";
import { buildTree, type SourceNode } from "@/engine/import/build-tree";
import { type Fields, fieldsOf, idOf, isFields, listOf, speechOf, stringOf, timeOf } from "./fields";
import type { WholeFormat } from "./format";

/** Any other tool is the browser, a connector or a third party's plug-in. */
const INNER_TOOL = /^(?:python|dalle|bio|canmore|image_gen|automations|t2uay3k)/;
const ENTITY =
  /\ue200(?:entity|product_entity)\ue202\["[^"\ue201]*",\s*"([^"\ue201]*)"[^\ue200\ue201]*\ue201/g;
const CITATION =
  / ?(?:【[^【】†\n]{1,40}†[^【】\n]{0,300}】|\ue200[^\ue200\ue201]*\ue201|(?:cite)?\ue202turn\d+[a-z]+\d+)/g;
const STRAY_MARK = /[\ue200-\ue206]/g;

const withoutMarks = (text: string) =>
  text.replace(ENTITY, "$1").replace(CITATION, "").replace(STRAY_MARK, "");

function textsOfParts({ parts }: Fields): string[] {
  return listOf(parts).flatMap((part) => {
    const spoken = isFields(part) && part.content_type === "audio_transcription";
    return stringOf(spoken ? part.text : part) ?? [];
  });
}

function toNode([key, value]: [string, unknown]): SourceNode {
  const { parent, message: held } = fieldsOf(value);
  const message = fieldsOf(held);
  const { role, name } = fieldsOf(message.author);
  const metadata = fieldsOf(message.metadata);
  const shown = (message.recipient ?? "all") === "all" && !metadata.is_visually_hidden_from_conversation;
  const written = shown ? textsOfParts(fieldsOf(message.content)) : [];
  const texts = role === "assistant" ? written.map(withoutMarks) : written;
  const cites =
    texts.some((text, at) => text !== written[at]) ||
    [metadata.citations, metadata.search_result_groups].some((list) => listOf(list).length > 0);
  return {
    key,
    parentKey: idOf(parent),
    speech: speechOf(role, texts, { sourceId: idOf(message.id) ?? key, at: timeOf(message.create_time) }),
    outside: cites || (role === "tool" && !INNER_TOOL.test(stringOf(name) ?? "")),
  };
}

export const chatgpt: WholeFormat = {
  recognises: (value) =>
    "mapping" in value || ("create_time" in value && "title" in value && !("messages" in value)),
  read(value) {
    if (!isFields(value.mapping)) throw new AppError("invalid", "Its messages (“mapping”) are missing.");
    return {
      format: "chatgpt",
      sourceId: idOf(value.conversation_id) ?? idOf(value.id),
      title: stringOf(value.title),
      createdAt: timeOf(value.create_time),
      updatedAt: timeOf(value.update_time),
      private: value.is_do_not_remember === true,
      ...buildTree(Object.entries(value.mapping).map(toNode), idOf(value.current_node)),
    };
  },
};
