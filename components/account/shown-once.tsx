import { CopyButton } from "@/components/ui/copy-button";

export function ShownOnce({ noun, secret, advice }: { noun: string; secret: string; advice: string }) {
  return (
    <div className="flex flex-col gap-4">
      <output className="block select-all whitespace-pre-line break-all rounded-xl bg-muted px-3.5 py-3 font-mono text-sm">
        {secret}
      </output>
      <p className="text-muted-foreground text-sm">This is the only time it is shown. {advice}</p>
      <CopyButton variant="default" text={secret} autoFocus>
        Copy {noun}
      </CopyButton>
    </div>
  );
}
