import { Lightbulb } from "lucide-react";
import { Disclosure } from "@/components/ui/disclosure";
import { Prose } from "../markdown/prose";

export function Reasoning({ text }: { text: string }) {
  return (
    <Disclosure
      summary={
        <>
          <Lightbulb aria-hidden className="size-4" />
          Reasoning
        </>
      }
    >
      <div className="mb-2 ml-2 border-l pl-4 text-muted-foreground text-sm">
        <Prose text={text} streaming={false} />
      </div>
    </Disclosure>
  );
}
