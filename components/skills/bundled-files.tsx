"use client";

import { useEffect, useState } from "react";
import { reviewSkillFileAction } from "@/app/(app)/account/skills/actions";
import { Rows } from "@/components/account/rows";
import { callAction } from "@/components/browser/call-action";
import { Alert } from "@/components/ui/alert";
import { Badge } from "@/components/ui/badge";
import { Disclosure } from "@/components/ui/disclosure";
import { Spinner } from "@/components/ui/spinner";
import { counted } from "@/components/why/format";
import type { ActionResult } from "@/engine/errors";
import type { FileChange, TextChange } from "@/engine/skills/compare";
import type { VersionRef } from "@/engine/skills/views";
import { ChangedText } from "./changed-text";

const BADGES = {
  same: null,
  added: <Badge variant="success">New</Badge>,
  changed: <Badge variant="warning">Changed</Badge>,
  removed: <Badge variant="destructive">Removed</Badge>,
};

function FileText({ id, version, file: { path, size } }: VersionRef & { file: FileChange }) {
  const [result, setResult] = useState<ActionResult<TextChange[] | null>>();
  useEffect(
    () => void callAction(reviewSkillFileAction({ id, version, path })).then(setResult),
    [id, version, path],
  );
  if (!result) return <Spinner className="mx-4 mb-3" />;
  if (!result.ok)
    return (
      <Alert variant="destructive" className="mx-4 mb-3">
        {result.error.message}
      </Alert>
    );
  return (
    <div className="border-t pt-3">
      {result.data ? (
        <ChangedText changes={result.data} />
      ) : (
        <p className="px-4 text-muted-foreground text-sm">It is not text, or it is too long to show here.</p>
      )}
      <a
        href={`/api/skills/${id}/versions/${version}/file?path=${encodeURIComponent(path)}`}
        download
        className="mx-4 inline-flex min-h-11 items-center text-primary text-sm"
      >
        Download ({counted(size, "byte")})
      </a>
    </div>
  );
}

export function BundledFiles({ files, ...ref }: VersionRef & { files: FileChange[] }) {
  return (
    <Rows>
      {files.map((file) => {
        const summary = (
          <>
            <span className="wrap-anywhere min-w-0 flex-1 py-2 font-mono text-[0.8125rem] text-foreground">
              {file.path}
            </span>
            {BADGES[file.change]}
          </>
        );
        return file.change === "removed" ? (
          <li key={file.path} className="flex min-h-11 items-center gap-2 px-4">
            {summary}
          </li>
        ) : (
          <li key={file.path}>
            <Disclosure className="px-4" summary={summary}>
              <FileText {...ref} file={file} />
            </Disclosure>
          </li>
        );
      })}
    </Rows>
  );
}
