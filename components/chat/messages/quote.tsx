import { TextQuote } from "lucide-react";
import { Disclosure } from "@/components/ui/disclosure";

/** What came with a message from a chat app: a reply's subject, a forward, or a thread so far. */
export function Quote({ text }: { text: string }) {
  return (
    <Disclosure
      className="-my-2 justify-end px-3"
      summary={
        <>
          <TextQuote aria-hidden className="size-4" />
          Quoted messages
        </>
      }
    >
      <blockquote
        dir="auto"
        className="wrap-anywhere mt-1 whitespace-pre-wrap border-l px-3 text-muted-foreground text-sm"
      >
        {text}
      </blockquote>
    </Disclosure>
  );
}
