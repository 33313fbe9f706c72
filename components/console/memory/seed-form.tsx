"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { clearSeedAction, editSeedAction, importSeedTextAction } from "@/app/(app)/console/memory/actions";
import { callAction } from "@/components/browser/call-action";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Textarea } from "@/components/ui/textarea";
import { toast } from "@/components/ui/toast";
import type { ActionResult } from "@/engine/errors";
import { PREFERENCES, SEED_LIMITS } from "@/engine/seeds/seed";
import type { SeedView } from "@/engine/seeds/view";

type Mode = "edit" | "import" | "clear";

export function SeedForm({ seed, close }: { seed: SeedView; close(): void }) {
  const { index, room } = seed;
  const router = useRouter();
  const [mode, setMode] = useState<Mode>("edit");
  const [was] = useState(seed.summary);
  const [label, setLabel] = useState(seed.label);
  const [summary, setSummary] = useState(was);
  const [text, setText] = useState("");
  const [pending, setPending] = useState(false);
  const [error, setError] = useState<string>();

  const MODES: Record<Mode, { verb: string; done: string; call(): Promise<ActionResult<unknown>> }> = {
    edit: {
      verb: "Save",
      done: "Saved",
      call: () => editSeedAction({ index, patch: { label, summary, was } }),
    },
    import: {
      verb: "Import",
      done: "The text is imported.",
      call: () => importSeedTextAction({ index, text }),
    },
    clear: { verb: "Clear for good", done: "The seed is cleared.", call: () => clearSeedAction({ index }) },
  };

  async function submit() {
    setPending(true);
    const result = await callAction(MODES[mode].call());
    setPending(false);
    router.refresh();
    if (!result.ok) return setError(result.error.message.replace(/^(?:patch\.)?(\w+): /, "The $1 "));
    close();
    toast(MODES[mode].done);
  }
  const switchTo = (next: Mode) => () => {
    setError(undefined);
    setMode(next);
  };

  return (
    <form
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        void submit();
      }}
    >
      {mode === "edit" && (
        <>
          <Field
            label="Label"
            help={index !== PREFERENCES && "Name a subject, and what you say of it goes to this seed."}
          >
            <Input
              dir="auto"
              required
              maxLength={SEED_LIMITS.label}
              value={label}
              onChange={({ target }) => setLabel(target.value)}
            />
          </Field>
          <Field label="Summary" help={`One note a line. ${summary.length} of ${room} characters.`}>
            <Textarea
              dir="auto"
              className="min-h-28"
              value={summary}
              onChange={({ target }) => setSummary(target.value)}
            />
          </Field>
        </>
      )}
      {mode === "import" && (
        <Field
          label="Text to import"
          help={`It replaces the summary, and drift is measured from it. ${text.length} of ${room} characters.`}
        >
          <Textarea
            dir="auto"
            required
            className="min-h-28"
            value={text}
            onChange={({ target }) => setText(target.value)}
          />
        </Field>
      )}
      {mode === "clear" && (
        <p>Its lines, label and controls go back to how they began, in every snapshot too.</p>
      )}
      {error && <Alert variant="destructive">{error}</Alert>}
      <Button type="submit" variant={mode === "clear" ? "destructive" : "default"} pending={pending}>
        {MODES[mode].verb}
      </Button>
      {mode === "edit" ? (
        <div className="grid grid-cols-2 gap-3">
          <Button variant="outline" onClick={switchTo("import")}>
            Import text
          </Button>
          <Button variant="outline" onClick={switchTo("clear")}>
            Clear
          </Button>
        </div>
      ) : (
        <Button variant="outline" onClick={switchTo("edit")}>
          Back
        </Button>
      )}
    </form>
  );
}
