import type { SourceNode } from "@/engine/import/build-tree";
import type { ImportFormat, ReadConversation } from "@/engine/import/conversation";
import type { Fields } from "./fields";

/** A format in which one value is a whole conversation. */
export interface WholeFormat {
  recognises(value: Fields): boolean;
  /** Throws the reason if it is broken. */
  read(value: Fields): ReadConversation;
}

/** What one record of a transcript adds to its conversation. */
export interface TranscriptRecord extends Partial<SourceNode> {
  /** Its conversation's id. Without one it belongs with the record before. */
  session?: string;
  /** It is a conversation's header. */
  opens?: boolean;
  title?: string;
  /** The title counts only if the conversation holds the record with this key. */
  titleFor?: string;
  /** Counts only if no record gives a `title`. */
  suggestedTitle?: string;
  /** Who spoke, where the file does not say whether that is the user. */
  speaker?: string;
}

/** A format in which a conversation is a run of records. */
export interface TranscriptFormat {
  id: ImportFormat;
  recognises(record: Fields): boolean;
  read(record: Fields): TranscriptRecord;
}
