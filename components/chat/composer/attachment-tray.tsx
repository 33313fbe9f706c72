import type { FileUIPart } from "ai";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { FileChip, FilePreview } from "../file-preview";
import type { Upload } from "./use-uploads";

interface TrayProps {
  files: FileUIPart[];
  uploads: Upload[];
  onRemove(url: string): void;
}

export function AttachmentTray({ files, uploads, onRemove }: TrayProps) {
  if (files.length + uploads.length === 0) return null;
  return (
    <ul aria-label="Attachments" className="flex gap-3 overflow-x-auto px-3 pt-3.5">
      {files.map((file) => (
        <Removable key={file.url} name={file.filename ?? "file"} onRemove={() => onRemove(file.url)}>
          <FilePreview file={file} imageClassName="size-14" />
        </Removable>
      ))}
      {uploads.map(({ id, filename, progress, cancel }) => (
        <Removable key={id} name={filename} onRemove={cancel}>
          <FileChip name={filename}>
            <span
              role="progressbar"
              aria-label={`Uploading ${filename}`}
              aria-valuenow={Math.round(progress * 100)}
              className="mt-1.5 block h-1 overflow-hidden rounded-full bg-muted"
            >
              <span
                className="block h-full bg-primary transition-[width]"
                style={{ width: `${progress * 100}%` }}
              />
            </span>
          </FileChip>
        </Removable>
      ))}
    </ul>
  );
}

function Removable({ name, onRemove, children }: { name: string; onRemove(): void; children: ReactNode }) {
  return (
    <li className="relative shrink-0">
      {children}
      <button
        type="button"
        aria-label={`Remove ${name}`}
        onClick={onRemove}
        className="-outline-offset-4 absolute -top-3.5 -right-3.5 flex size-11 items-start justify-end rounded-full p-2"
      >
        <X className="size-5 rounded-full bg-foreground p-1 text-background" strokeWidth={3} />
      </button>
    </li>
  );
}
