import type { HeardFile } from "@/engine/surfaces/message";
import { fenced } from "@/engine/text/fenced";
import type { Content, Party } from "./update";

export const nameOf = (party: Partial<Party> = {}): string =>
  party.title ||
  [party.first_name, party.last_name].filter(Boolean).join(" ") ||
  party.username ||
  "Somebody";

export const entitiesOf = (content: Content) => content.entities ?? content.caption_entities ?? [];

/** What has no words of its own. */
function describe({ sticker, location, venue, contact }: Content): string {
  if (sticker) return `(Sticker${sticker.emoji ? `: ${sticker.emoji}` : ""})`;
  if (contact) return `(Contact: ${nameOf(contact)}, ${contact.phone_number ?? "no number"})`;
  if (!location) return "";
  const facts = [venue?.title, venue?.address, location.latitude, location.longitude];
  return `(Location: ${facts.filter((fact) => fact !== undefined).join(", ")})`;
}

/** Telegram takes a link's address and the backticks of code out of the text. This puts them back. */
export function textOf(content: Content): string {
  const text = content.text ?? content.caption ?? describe(content);
  let result = "";
  let done = 0;
  for (const { type, offset, length, url, language } of entitiesOf(content)) {
    if (offset < done) continue;
    const words = text.slice(offset, offset + length);
    const marked = {
      text_link: url && `[${words}](${url})`,
      code: `\`${words}\``,
      pre: `\n${fenced(words, language)}\n`,
    }[type];
    if (typeof marked !== "string") continue;
    result += text.slice(done, offset) + marked;
    done = offset + length;
  }
  return (result + text.slice(done)).trim();
}

const KINDS = [
  ["photo", "jpg", "image/jpeg"],
  ["voice", "ogg", "audio/ogg"],
  ["video_note", "mp4", "video/mp4"],
  ["audio", "mp3", "audio/mpeg"],
  ["video", "mp4", "video/mp4"],
  ["document", "bin", undefined],
] as const;

/** Only its sender's own recording is a voice note, since what one says is taken as their words. */
export function filesOf(content: Content, isOwn: boolean): HeardFile[] {
  return KINDS.flatMap(([kind, extension, mediaType]) => {
    // A photo comes in several sizes, the largest last.
    const file = [content[kind]].flat().at(-1);
    if (!file) return [];
    return {
      ref: file.file_id,
      name: file.file_name || `${kind.replace("_", "-")}-${content.message_id}.${extension}`,
      mediaType: file.mime_type ?? mediaType,
      size: file.file_size,
      ...(isOwn && (kind === "voice" || kind === "video_note") && { voice: true }),
    };
  });
}
