"use client";

import { FileUp, FolderUp } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { AttachButton } from "@/components/chat/composer/attach-button";
import { Alert } from "@/components/ui/alert";
import type { ActionResult } from "@/engine/errors";
import { describeImport } from "@/engine/skills/describe-import";
import type { SkillImport } from "@/engine/skills/views";
import { sendSkills } from "./send-skills";

/** `children` are further buttons for the same row. */
export function ImportSkills({ children }: { children: ReactNode }) {
  const router = useRouter();
  const [sending, setSending] = useState<"file" | "folder">();
  const [result, setResult] = useState<ActionResult<SkillImport>>();

  async function send(what: "file" | "folder", files: File[]) {
    if (files.length === 0) return;
    setSending(what);
    setResult(undefined);
    setResult(await sendSkills(files));
    setSending(undefined);
    router.refresh();
  }

  return (
    <div className="flex flex-col gap-3">
      <div className="grid grid-cols-2 gap-2 *:px-2 sm:grid-cols-4">
        <AttachButton
          variant="outline"
          pending={sending === "file"}
          onPick={(files) => send("file", [...files])}
        >
          {sending !== "file" && <FileUp aria-hidden />}
          Import a file
        </AttachButton>
        <AttachButton
          folder
          variant="outline"
          pending={sending === "folder"}
          onPick={(files) => send("folder", [...files])}
        >
          {sending !== "folder" && <FolderUp aria-hidden />}
          Import a folder
        </AttachButton>
        {children}
      </div>
      {result?.ok === false && <Alert variant="destructive">{result.error.message}</Alert>}
      {result?.ok && <Alert variant="success">{describeImport(result.data.skills)}</Alert>}
      {result?.ok && result.data.failed.length > 0 && (
        <Alert variant="destructive">
          {result.data.failed.map(({ path, reason }) => (
            <p key={path} className="not-first:mt-2">
              <span className="font-medium">{path}</span> was not imported. {reason}
            </p>
          ))}
        </Alert>
      )}
    </div>
  );
}
