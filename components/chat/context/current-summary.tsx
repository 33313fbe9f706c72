import { useEffect, useState } from "react";
import { readSummaryAction } from "@/app/(app)/(chat)/actions";
import { callAction } from "@/components/browser/call-action";
import { Alert } from "@/components/ui/alert";
import { Section } from "@/components/ui/section";
import { Spinner } from "@/components/ui/spinner";
import type { ActionResult } from "@/engine/errors";
import type { Summary } from "@/engine/turn/entry";
import { Prose } from "../markdown/prose";

export function CurrentSummary({ conversationId: id }: { conversationId: string }) {
  const [read, setRead] = useState<ActionResult<Summary | null>>();
  useEffect(() => void callAction(readSummaryAction({ id })).then(setRead), [id]);

  if (read?.ok && !read.data)
    return (
      <Section title="Summary" description="None has been needed so far.">
        {null}
      </Section>
    );
  return (
    <Section title="Summary" description="The agent reads this in place of the earlier messages.">
      {!read && <Spinner />}
      {read?.ok === false && <Alert variant="destructive">{read.error.message}</Alert>}
      {read?.ok && read.data && (
        <div className="rounded-2xl border px-3.5 py-3 text-sm">
          <Prose text={read.data.text} streaming={false} />
        </div>
      )}
    </Section>
  );
}
