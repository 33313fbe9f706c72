"use client";

import { type FormEvent, useState } from "react";
import { evaluatePastedAction } from "@/app/(app)/console/edcm/actions";
import { callAction } from "@/components/browser/call-action";
import { useHydrated } from "@/components/browser/use-hydrated";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Textarea } from "@/components/ui/textarea";
import type { Report } from "@/engine/edcm/report";
import type { ActionResult } from "@/engine/errors";
import { LIMITS } from "@/engine/limits";
import { ReportView } from "./report-view";

const TOO_LONG = `That is over ${LIMITS.messageChars.toLocaleString("en")} characters. Only the last turns are measured, so paste just those.`;

export function PasteForm() {
  const [result, setResult] = useState<ActionResult<Report>>();
  const [pending, setPending] = useState(false);
  const hydrated = useHydrated();

  // Not a form action, after which React would empty the fields.
  async function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const field = (name: string) => String(form.get(name));
    const transcript = field("transcript");
    if (transcript.length > LIMITS.messageChars)
      return setResult({ ok: false, error: { code: "too_large", message: TOO_LONG } });
    const constraints = field("rules")
      .split(/\r?\n/)
      .filter((line) => line.trim());
    setPending(true);
    setResult(await callAction(evaluatePastedAction({ transcript, goal: field("goal"), constraints })));
    setPending(false);
  }

  return (
    <>
      <Card>
        <form onSubmit={submit} className="flex flex-col gap-4">
          <Field
            label="Conversation"
            help="Begin each turn with a name and a colon."
            error={result?.ok === false ? result.error.message : null}
          >
            <Textarea
              name="transcript"
              required
              dir="auto"
              className="min-h-28"
              placeholder={"User: When did the wall fall?\nAssistant: In 1991.\nUser: No, that's wrong."}
            />
          </Field>
          <div className="grid items-start gap-4 sm:grid-cols-2">
            <Field label="Its goal (optional)">
              <Input name="goal" dir="auto" />
            </Field>
            <Field label="Rules for answers, one a line (optional)">
              <Textarea name="rules" dir="auto" rows={1} placeholder="At most 50 words" />
            </Field>
          </div>
          <Button type="submit" pending={pending} disabled={!hydrated} className="self-start">
            Measure
          </Button>
        </form>
      </Card>
      {result?.ok && <ReportView report={result.data} />}
    </>
  );
}
