"use client";

import { Upload } from "lucide-react";
import { useRouter } from "next/navigation";
import { useEffect, useRef, useState } from "react";
import { sendUpload } from "@/components/browser/send-upload";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { LIMITS } from "@/engine/limits";
import { ProgressBar } from "./progress-bar";

const LIMIT = `${LIMITS.importBytes / 1024 ** 3} GB`;

export function ImportForm({ to = "/api/import" }: { to?: string }) {
  const router = useRouter();
  const input = useRef<HTMLInputElement>(null);
  const stop = useRef<AbortController>(null);
  const [sending, setSending] = useState<{ name: string; share: number }>();
  const [refusals, setRefusals] = useState<string[]>([]);
  const isSending = Boolean(sending);

  useEffect(() => {
    if (!isSending) return;
    const warn = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [isSending]);

  async function send(files: File[]) {
    stop.current = new AbortController();
    const { signal } = stop.current;
    setRefusals([]);
    for (const file of files) {
      const { name } = file;
      const refuse = (why: string) => setRefusals((earlier) => [...new Set([...earlier, `${name}: ${why}`])]);
      if (file.size > LIMITS.importBytes) {
        refuse(`An import may be at most ${LIMIT}. Unpack it, and send its conversations files.`);
        continue;
      }
      setSending({ name, share: 0 });
      const result = await sendUpload(to, file, (share) => setSending({ name, share }), signal, "import");
      if (signal.aborted) break;
      if (result.ok) router.refresh();
      else refuse(result.error.message);
    }
    setSending(undefined);
  }

  return (
    <Card className="flex flex-col gap-3">
      <input
        ref={input}
        type="file"
        multiple
        hidden
        aria-label="Files to import"
        onChange={({ target }) => {
          void send([...(target.files ?? [])]);
          target.value = "";
        }}
      />
      {sending ? (
        <>
          <div className="flex items-center gap-3">
            <div className="wrap-anywhere min-w-0 flex-1">
              <p className="font-medium text-[0.9375rem]">{sending.name}</p>
              <p className="text-muted-foreground text-sm">
                {Math.floor(sending.share * 100)}% sent. Keep this page open until it has arrived.
              </p>
            </div>
            <Button variant="secondary" size="sm" onClick={() => stop.current?.abort()}>
              Stop
            </Button>
          </div>
          <ProgressBar label="Sending" share={sending.share} />
        </>
      ) : (
        <>
          <p className="text-muted-foreground text-sm">
            An export from ChatGPT, Claude or a0p, zipped or not; a transcript from Claude Code, Codex or
            OpenClaw; or plain text. Up to {LIMIT}. What is here already is not added again.
          </p>
          <Button className="sm:self-start" onClick={() => input.current?.click()}>
            <Upload aria-hidden /> Choose files
          </Button>
        </>
      )}
      {refusals.map((refusal) => (
        <Alert key={refusal} variant="destructive">
          {refusal}
        </Alert>
      ))}
    </Card>
  );
}
