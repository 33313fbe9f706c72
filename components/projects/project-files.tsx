"use client";

import type { FileUIPart } from "ai";
import { FileText, Plus, X } from "lucide-react";
import { addProjectFilesAction, removeProjectFileAction } from "@/app/(app)/(chat)/projects/actions";
import { Rows } from "@/components/account/rows";
import { useAction } from "@/components/browser/use-action";
import { AttachButton } from "@/components/chat/composer/attach-button";
import { AttachmentTray } from "@/components/chat/composer/attachment-tray";
import { useFileDrop } from "@/components/chat/composer/use-file-drop";
import { useUploads } from "@/components/chat/composer/use-uploads";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/section";
import type { ProjectView } from "@/engine/projects/project";

const attachmentIdOf = ({ url }: FileUIPart) => url.slice(url.lastIndexOf("/") + 1);

export function ProjectFiles({ project: { id, files } }: { project: ProjectView }) {
  const { pending, run } = useAction();
  const add = (uploaded: FileUIPart[]) =>
    run(addProjectFilesAction({ id, attachmentIds: uploaded.map(attachmentIdOf) }));
  const { uploads, attach } = useUploads(files.length, add, "project");
  const dropping = useFileDrop(attach);

  return (
    <Section
      title="Files"
      description={dropping ? "Drop to add them." : "The agent has these at hand in every conversation here."}
      action={
        <AttachButton variant="outline" size="sm" aria-label="Add files" onPick={attach}>
          <Plus aria-hidden />
          Add
        </AttachButton>
      }
    >
      {files.length > 0 && (
        <Rows>
          {files.map(({ id: fileId, filename, url }) => (
            <li key={fileId} className="flex items-center pr-1">
              <a
                href={url}
                target="_blank"
                rel="noreferrer"
                className="-outline-offset-2 flex min-h-13 min-w-0 flex-1 items-center gap-3 rounded-2xl pl-4 text-[0.9375rem] hover:underline"
              >
                <FileText aria-hidden className="size-4.5 shrink-0 text-muted-foreground" />
                <span className="truncate">{filename}</span>
              </a>
              <Button
                variant="ghost"
                size="icon"
                aria-label={`Remove ${filename}`}
                disabled={pending}
                onClick={() => run(removeProjectFileAction({ id, fileId }))}
              >
                <X />
              </Button>
            </li>
          ))}
        </Rows>
      )}
      <AttachmentTray files={[]} uploads={uploads} onRemove={() => {}} />
    </Section>
  );
}
