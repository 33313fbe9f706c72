import type { FileUIPart } from "ai";
import { FileText } from "lucide-react";
import type { ReactNode } from "react";

/** Only a0p's own copies are drawn: fetching an image from elsewhere would tell that host of the reader. */
const isShowable = ({ url, mediaType }: FileUIPart) =>
  /^image\/(png|jpeg|gif|webp|avif)$/.test(mediaType) && url.startsWith("/api/attachments/");

export function FilePreview({ file, imageClassName }: { file: FileUIPart; imageClassName: string }) {
  const name = file.filename ?? "File";
  if (!isShowable(file)) return <FileChip name={name} />;
  return (
    // biome-ignore lint/performance/noImgElement: Next's optimiser fetches without the reader's session
    <img
      src={file.url}
      alt={name}
      loading="lazy"
      className={`rounded-xl border bg-muted object-cover ${imageClassName}`}
    />
  );
}

export function FileChip({ name, children }: { name: string; children?: ReactNode }) {
  return (
    <span className="flex h-14 w-44 items-center gap-2.5 rounded-xl border bg-card px-3 text-sm">
      <FileText aria-hidden className="size-5 shrink-0 text-muted-foreground" />
      <span className="min-w-0 flex-1">
        <span className="block truncate">{name}</span>
        {children}
      </span>
    </span>
  );
}
