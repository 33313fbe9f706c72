"use client";

import { Download } from "lucide-react";
import { useState } from "react";
import { failureOf, UNREACHABLE } from "@/components/browser/failure";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { CopyButton } from "@/components/ui/copy-button";

const KEEP_FILE_MS = 60_000;

/** A plain link would save a refusal as if it were the bundle. Gives what went wrong, if anything. */
async function save(href: string): Promise<string | undefined> {
  const response = await fetch(href);
  if (!response.ok) return failureOf(response.status, await response.text()).message;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = /filename="(.+)"/.exec(response.headers.get("content-disposition") ?? "")?.[1] ?? "";
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_FILE_MS);
  return undefined;
}

export function BundleCard({ href, fingerprint }: { href: string; fingerprint: string }) {
  const [pending, setPending] = useState(false);
  const [problem, setProblem] = useState<string>();
  const command = `a0p audit verify FILE --key ${fingerprint}`;

  async function download() {
    setPending(true);
    setProblem(await save(href).catch(() => UNREACHABLE.message));
    setPending(false);
  }

  return (
    <Card className="flex flex-col gap-3 text-sm">
      <p className="text-muted-foreground">
        It holds this turn's words. Of whatever else you did meanwhile it shows the times, tools and costs,
        and no words.
      </p>
      <Button variant="secondary" className="sm:self-start" pending={pending} onClick={download}>
        {!pending && <Download aria-hidden />}
        Download the bundle
      </Button>
      {problem && <Alert variant="destructive">{problem}</Alert>}
      <div className="flex items-center rounded-xl bg-muted py-1 pr-1 pl-3">
        <code className="wrap-anywhere min-w-0 flex-1 py-1.5 text-xs">{command}</code>
        <CopyButton text={command} label="Copy the command" className="[&_svg]:size-4" />
      </div>
    </Card>
  );
}
