"use client";

import { FileUp } from "lucide-react";
import { useRouter } from "next/navigation";
import { type SubmitEvent, useEffect, useRef, useState } from "react";
import { startAutomationAction } from "@/app/(app)/automation/actions";
import { callAction } from "@/components/browser/call-action";
import { localStore } from "@/components/browser/local-store";
import { newId } from "@/components/browser/new-id";
import { postFile } from "@/components/browser/post-file";
import { useHydrated } from "@/components/browser/use-hydrated";
import { AttachButton } from "@/components/chat/composer/attach-button";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import { Textarea } from "@/components/ui/textarea";
import { automationPath } from "@/engine/automation/automation";

interface SpecFormProps {
  /** Where the draft is kept on this device. */
  draftKey: string;
  /** An earlier automation's, to start from. */
  spec?: string;
  slots: Record<string, string>;
}

export function SpecForm({ draftKey, spec: given, slots }: SpecFormProps) {
  const router = useRouter();
  const hydrated = useHydrated();
  const [spec, setSpec] = useState(given ?? "");
  const [busy, setBusy] = useState<"reading" | "sending">();
  const [error, setError] = useState<string>();
  // The same words sent again, after a reply that was lost, start nothing new.
  const requestId = useRef<string>(undefined);
  useEffect(() => setSpec((typed) => typed || (localStore.read(draftKey) ?? "")), [draftKey]);

  function write(text: string) {
    setSpec(text);
    requestId.current = undefined;
    localStore.write(draftKey, text || null);
  }

  async function read([file, another]: File[]) {
    if (!file) return;
    if (another) return setError("Choose one file at a time.");
    setBusy("reading");
    const result = await postFile<{ spec: string }>(
      "/api/automation/upload",
      file,
      () => {},
      new AbortController().signal,
    );
    setBusy(undefined);
    setError(result.ok ? undefined : result.error.message.replace(/^spec:/, "The file"));
    if (result.ok) write([spec.trim(), result.data.spec].filter(Boolean).join("\n\n"));
  }

  async function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const slot = String(new FormData(event.currentTarget).get("slot") ?? "");
    requestId.current ??= newId();
    setBusy("sending");
    const result = await callAction(startAutomationAction({ spec, slot, requestId: requestId.current }));
    if (result.ok) {
      localStore.write(draftKey, null);
      return router.push(automationPath(result.data.id));
    }
    setBusy(undefined);
    setError(result.error.message.replace(/^spec:/, "The spec"));
  }

  return (
    <form onSubmit={submit} className="flex flex-col gap-4">
      <Field
        label="Spec"
        help="Say what you want done, in Markdown or plain words. You see the steps before any is taken."
      >
        <Textarea
          required
          dir="auto"
          className="min-h-40"
          placeholder={"# Weekend in Lisbon\nLook up the weather, and write a packing list to packing.md."}
          value={spec}
          onChange={({ target }) => write(target.value)}
        />
      </Field>
      {Object.keys(slots).length > 1 && (
        <Field label="Model">
          <Select name="slot">
            <option value="">The one for background work</option>
            {Object.entries(slots).map(([slot, name]) => (
              <option key={slot} value={slot}>
                {name}
              </option>
            ))}
          </Select>
        </Field>
      )}
      {error && <Alert variant="destructive">{error}</Alert>}
      <div className="grid grid-cols-2 gap-2">
        <AttachButton variant="outline" pending={busy === "reading"} onPick={(files) => read([...files])}>
          {busy !== "reading" && <FileUp aria-hidden />}
          Upload a file
        </AttachButton>
        <Button type="submit" disabled={!hydrated} pending={busy === "sending"}>
          Plan the steps
        </Button>
      </div>
    </form>
  );
}
