import { memo } from "react";
import { cn } from "@/components/ui/cn";
import { linesInWords } from "@/engine/code/editor-lines";
import type { ChatMessage } from "@/engine/turn/chat-message";
import { FilePreview } from "../file-preview";
import { textOf } from "../session/transcript";
import { CommandReport } from "./command-report";
import { Quote } from "./quote";
import { SpeakerName } from "./speaker-name";
import { UserFooter } from "./user-footer";

export const UserMessage = memo(function UserMessage({
  message,
  pinned,
}: {
  message: ChatMessage;
  pinned: boolean;
}) {
  const files = message.parts.filter((part) => part.type === "file");
  const quote = message.parts.find((part) => part.type === "data-quote");
  const text = textOf(message);
  const selection = message.metadata?.selection;
  if (message.metadata?.report) return <CommandReport text={text} />;
  return (
    <article aria-label="You" className="group flex flex-col items-end gap-2 py-3 pl-10">
      <SpeakerName message={message} className="-mb-1 px-3" />
      {selection && (
        <p className="wrap-anywhere -mb-1 px-3 text-muted-foreground text-xs">
          {selection.path}, {linesInWords(selection)}
        </p>
      )}
      {quote && <Quote text={quote.data.text} />}
      {files.length > 0 && (
        <div className="flex flex-wrap items-end justify-end gap-2">
          {files.map((file) => (
            <a key={file.url} href={file.url} target="_blank" rel="noreferrer" className="rounded-xl">
              <FilePreview file={file} imageClassName="size-32" />
            </a>
          ))}
        </div>
      )}
      {text && (
        <p
          dir="auto"
          className={cn(
            "wrap-anywhere whitespace-pre-wrap rounded-[1.25rem] px-4 py-2.5",
            message.metadata?.waiting
              ? "-outline-offset-1 outline-dashed outline-1 outline-input"
              : "bg-muted",
          )}
        >
          {text}
        </p>
      )}
      <UserFooter message={message} pinned={pinned} />
    </article>
  );
});
