import { Paperclip, X } from "lucide-react";
import { useRef } from "react";
import { sendUpload } from "@/components/browser/send-upload";
import { uploadHref } from "@/components/files/links";
import { Button } from "@/components/ui/button";
import { toast } from "@/components/ui/toast";
import { nameOf } from "@/engine/files/path-words";
import type { Uploaded } from "@/engine/files/schemas";

const FOLDER = "mail/attached";

interface AttachedFilesProps {
  paths: string[];
  isUploading: boolean;
  onUploading(isUploading: boolean): void;
  onChange(edit: (paths: string[]) => string[]): void;
}

/** They wait in the workspace, so that they outlast a reload as the text does. */
export function AttachedFiles({ paths, isUploading, onUploading, onChange }: AttachedFilesProps) {
  const picker = useRef<HTMLInputElement>(null);

  async function attach(files: File[]) {
    onUploading(true);
    for (const file of files) {
      const result = await sendUpload<Uploaded>(
        uploadHref(FOLDER),
        file,
        () => {},
        new AbortController().signal,
      );
      if (result.ok) onChange((before) => [...before, ...result.data.files.map(({ path }) => path)]);
      else toast.error(result.error.message);
    }
    onUploading(false);
  }

  return (
    <div className="flex flex-wrap gap-2">
      {paths.map((path) => (
        <Button
          key={path}
          variant="secondary"
          size="sm"
          className="max-w-full"
          aria-label={`Remove ${nameOf(path)}`}
          onClick={() => onChange((before) => before.filter((other) => other !== path))}
        >
          <bdi className="truncate">{nameOf(path)}</bdi>
          <X aria-hidden />
        </Button>
      ))}
      <Button variant="outline" size="sm" pending={isUploading} onClick={() => picker.current?.click()}>
        {!isUploading && <Paperclip aria-hidden />}
        Attach files
      </Button>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          void attach([...(target.files ?? [])]);
          target.value = "";
        }}
      />
    </div>
  );
}
