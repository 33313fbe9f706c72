import { CopyButton } from "@/components/ui/copy-button";

export function CopyLine({ text, label }: { text: string; label: string }) {
  return (
    <div className="flex items-center gap-1 rounded-xl bg-muted pl-3.5">
      <output className="min-w-0 flex-1 select-all break-all py-2 font-mono text-sm">{text}</output>
      <CopyButton text={text} label={label} />
    </div>
  );
}
