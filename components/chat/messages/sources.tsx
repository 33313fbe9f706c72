import type { SourceUrlUIPart } from "ai";
import { Link2 } from "lucide-react";
import { Disclosure } from "@/components/ui/disclosure";

export function Sources({ sources }: { sources: SourceUrlUIPart[] }) {
  return (
    <Disclosure
      summary={
        <>
          <Link2 aria-hidden className="size-4" />
          {sources.length === 1 ? "1 source" : `${sources.length} sources`}
        </>
      }
    >
      <ol className="mb-2 list-decimal pl-6 text-sm marker:text-muted-foreground">
        {sources.map(({ sourceId, url, title }) => (
          <li key={sourceId}>
            <a
              href={/^https?:\/\//i.test(url) ? url : undefined}
              target="_blank"
              rel="noopener noreferrer"
              className="wrap-anywhere block py-3 text-primary hover:underline"
            >
              {title || url}
            </a>
          </li>
        ))}
      </ol>
    </Disclosure>
  );
}
