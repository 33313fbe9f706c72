import { buildTree } from "@/engine/import/build-tree";
import type { ReadConversation } from "@/engine/import/conversation";
import { LIMITS } from "@/engine/limits";
import { nameOf } from "../formats/fields";
import type { TranscriptFormat, TranscriptRecord } from "../formats/format";
import { type SpokenNode, withSides } from "../formats/speakers";

/** What a record that says nothing still takes up. */
const NODE_CHARS = 64;

export interface Transcript {
  format: TranscriptFormat;
  sourceId?: string;
  /** By the key of the record that each depends on, if any. */
  titles: Map<string | undefined, string>;
  suggestedTitle?: string;
  /** Emptied once it has passed the limit. */
  nodes: Map<string, SpokenNode>;
  chars: number;
  lastKey?: string;
  headKey?: string;
}

export const isTooLarge = ({ chars }: Pick<Transcript, "chars">) => chars > LIMITS.importValueChars;

export const titleOf = ({ titles, nodes, suggestedTitle }: Transcript) =>
  titles.get(undefined) ?? [...titles].findLast(([key]) => nodes.has(key ?? ""))?.[1] ?? suggestedTitle;

export function toConversation(transcript: Transcript): ReadConversation {
  const { format, sourceId, nodes, headKey } = transcript;
  const tree = buildTree(withSides([...nodes.values()]), headKey);
  return { format: format.id, sourceId, title: titleOf(transcript), ...tree };
}

/** Gives the room that it took. */
function addRecord(transcript: Transcript, record: TranscriptRecord): number {
  const { nodes, titles } = transcript;
  const { key = `#${nodes.size}`, parentKey, speech, speaker, outside, title = "" } = record;
  transcript.suggestedTitle = nameOf(record.suggestedTitle) ?? transcript.suggestedTitle;
  if (title) titles.set(record.titleFor, title);
  if ((!record.key && !speech && !outside) || nodes.has(key)) return title ? NODE_CHARS + title.length : 0;

  // A parent that is not named, or whose line was lost, is the record before.
  const parent = parentKey !== undefined && nodes.has(parentKey) ? parentKey : transcript.lastKey;
  nodes.set(key, { key, parentKey: parent, speech, speaker, outside });
  transcript.lastKey = key;
  if (speech) transcript.headKey = key;
  return NODE_CHARS + key.length + title.length + (speech?.text.length ?? 0);
}

/** Gathers records into their conversations, of which a file may hold several, even interleaved. */
export class Transcripts {
  private readonly open = new Set<Transcript>();
  private readonly byId = new Map<string | undefined, Transcript>();
  private current: Transcript | undefined;
  private chars = 0;

  get format(): TranscriptFormat | undefined {
    return this.current?.format;
  }

  /** Gives those that had to be closed to make room. */
  add(format: TranscriptFormat, record: TranscriptRecord): Transcript[] {
    const transcript = this.transcriptOf(format, record);
    this.current = transcript;
    const chars = isTooLarge(transcript) ? 0 : addRecord(transcript, record);
    transcript.chars += chars;
    this.chars += chars;
    if (isTooLarge(transcript)) transcript.nodes.clear();
    return isTooLarge({ chars: this.chars }) ? this.close(transcript) : [];
  }

  close(kept?: Transcript): Transcript[] {
    const closed = [...this.open].filter((each) => each !== kept);
    for (const each of closed) {
      this.open.delete(each);
      this.byId.delete(each.sourceId);
    }
    this.current = kept;
    this.chars = kept?.chars ?? 0;
    return closed;
  }

  private transcriptOf(
    format: TranscriptFormat,
    { session, opens, parentKey }: TranscriptRecord,
  ): Transcript {
    const current = this.current?.format === format ? this.current : undefined;
    // A resumed session goes on from the records of the old one, under a new id.
    if (current && parentKey !== undefined && current.nodes.has(parentKey)) return current;
    const named = session === undefined ? undefined : this.byId.get(session);
    if (named?.format === format) return named;
    if (current && session === undefined && !opens) return current;

    const isUnclaimed = current && current.sourceId === undefined && current.nodes.size === 0;
    const transcript: Transcript = isUnclaimed
      ? current
      : { format, nodes: new Map(), titles: new Map(), chars: 0 };
    transcript.sourceId = session;
    this.open.add(transcript);
    this.byId.set(session, transcript);
    this.chars += NODE_CHARS * 8 + (session?.length ?? 0);
    return transcript;
  }
}
