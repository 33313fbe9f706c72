"use client";

import { Download, Upload } from "lucide-react";
import { useRouter } from "next/navigation";
import { useRef, useState } from "react";
import { importSeedsAction } from "@/app/(app)/console/memory/actions";
import { callAction } from "@/components/browser/call-action";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/section";
import { messageOf } from "@/engine/errors";
import { readJsonFile } from "./read-json-file";

type SeedFile = Parameters<typeof importSeedsAction>[0];

export function SeedsFile() {
  const router = useRouter();
  const picker = useRef<HTMLInputElement>(null);
  const [pending, setPending] = useState(false);
  const [outcome, setOutcome] = useState<{ problem?: string }>();

  async function importFile(file: File) {
    setPending(true);
    try {
      // The server checks it.
      const result = await callAction(importSeedsAction((await readJsonFile(file)) as SeedFile));
      setOutcome(result.ok ? {} : { problem: result.error.message });
      router.refresh();
    } catch (error) {
      setOutcome({ problem: messageOf(error) });
    }
    setPending(false);
  }

  return (
    <Section
      title="Take them with you"
      description="An import replaces all 11 seeds, after taking a snapshot."
    >
      <div className="grid grid-cols-2 gap-3 sm:flex">
        <Button asChild variant="outline">
          <a href="/api/memory/export" download>
            <Download aria-hidden /> Export
          </a>
        </Button>
        <Button variant="outline" pending={pending} onClick={() => picker.current?.click()}>
          <Upload aria-hidden /> Import
        </Button>
      </div>
      <input
        ref={picker}
        type="file"
        hidden
        accept=".json,application/json"
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) void importFile(file);
          target.value = "";
        }}
      />
      {outcome && (
        <Alert variant={outcome.problem ? "destructive" : "success"}>
          {outcome.problem ? `Nothing was changed. ${outcome.problem}` : "All 11 seeds are imported."}
        </Alert>
      )}
    </Section>
  );
}
