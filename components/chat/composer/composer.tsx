import { ArrowUp, Plus, Square } from "lucide-react";
import dynamic from "next/dynamic";
import {
  type ClipboardEvent,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useRef,
  useState,
} from "react";
import { isComposing } from "@/components/browser/is-composing";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Textarea } from "@/components/ui/textarea";
import { Dictation } from "../speech/speech";
import { AttachButton } from "./attach-button";
import { AttachmentTray } from "./attachment-tray";
import { isBlank } from "./draft";
import type { Suggestion } from "./skill-suggestions";
import type { DraftControls } from "./use-draft";
import { useFileDrop } from "./use-file-drop";
import { useUploads } from "./use-uploads";

const SkillSuggestions = dynamic(async () => (await import("./skill-suggestions")).SkillSuggestions, {
  ssr: false,
});

interface ComposerProps {
  draft: DraftControls;
  /** A turn is running or waiting: it can be stopped, and a message steers it or waits. */
  busy: boolean;
  /** Offered after a slash, ahead of the skills. */
  commands?: readonly Suggestion[];
  onSend(): void;
  onStop(): Promise<void>;
  /** Controls beside the attach button. */
  children: ReactNode;
}

const ROUND = "rounded-full border-4 border-transparent bg-clip-padding outline-offset-0";

const isTouchDevice = () => matchMedia("(pointer: coarse)").matches;

export function Composer({ draft, busy, commands, onSend, onStop, children }: ComposerProps) {
  const field = useRef<HTMLTextAreaElement>(null);
  const [stopping, setStopping] = useState(false);
  const { uploads, attach } = useUploads(draft.files.length, draft.addFiles);
  const dropping = useFileDrop(attach);
  const blank = isBlank(draft);
  const skillTyped = /^\/([^\s/]*)$/.exec(draft.text)?.[1];
  const canSend = !blank && uploads.length === 0;

  const arrive = useEffectEvent(() => {
    // On a slow connection one can type before the script has loaded.
    if (field.current?.value) draft.setText(field.current.value);
    if (!isTouchDevice()) field.current?.focus();
  });
  useEffect(() => arrive(), []);

  function sendOnEnter(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.shiftKey || isComposing(event.nativeEvent)) return;
    if (isTouchDevice() && !event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    if (canSend) onSend();
  }

  function attachPasted(event: ClipboardEvent) {
    const { files, types } = event.clipboardData;
    // Office programs put a picture of the copied text beside the text itself.
    if (files.length === 0 || (types.includes("text/plain") && types.includes("text/html"))) return;
    event.preventDefault();
    attach(files);
  }

  async function stop(event: MouseEvent) {
    // Stop takes the place of Send, so a double tap on Send would land here.
    if (event.detail > 1) return;
    setStopping(true);
    await onStop();
    setStopping(false);
  }

  return (
    <div
      className={cn(
        "rounded-3xl border border-input/70 bg-card shadow-xs transition-colors has-[textarea:focus]:border-muted-foreground/60",
        dropping && "outline-dashed outline-2 outline-primary",
      )}
    >
      {skillTyped !== undefined && (
        <SkillSuggestions typed={skillTyped} commands={commands} field={field} onPick={draft.setText} />
      )}
      <AttachmentTray files={draft.files} uploads={uploads} onRemove={draft.removeFile} />
      <Textarea
        ref={field}
        aria-label="Message"
        placeholder={
          dropping ? "Drop to attach" : busy ? "Add to the task, or change course" : "Ask, or give me a task"
        }
        rows={1}
        dir="auto"
        autoComplete="off"
        value={draft.text}
        onChange={(event) => draft.setText(event.target.value)}
        onKeyDown={sendOnEnter}
        onPaste={attachPasted}
        className="block rounded-none border-0 bg-transparent px-4 pt-3.5 pb-1 outline-none"
      />
      <div className="flex items-center px-1 pb-1">
        <AttachButton variant="ghost" size="icon" aria-label="Attach files" className={ROUND} onPick={attach}>
          <Plus />
        </AttachButton>
        {children}
        <span className="flex-1" />
        <Dictation text={draft.text} onText={draft.setText} className={ROUND} />
        {busy && (
          <Button
            variant="secondary"
            size="icon"
            aria-label="Stop"
            className={cn(
              ROUND,
              "bg-foreground text-background hover:bg-foreground/85 active:bg-foreground/85",
            )}
            pending={stopping}
            onClick={stop}
          >
            <Square className="scale-75 fill-current" />
          </Button>
        )}
        {(!busy || !blank) && (
          <Button
            size="icon"
            aria-label="Send"
            className={cn(ROUND, "disabled:bg-border disabled:text-muted-foreground disabled:opacity-100")}
            disabled={!canSend}
            onClick={onSend}
          >
            <ArrowUp strokeWidth={2.5} />
          </Button>
        )}
      </div>
    </div>
  );
}
