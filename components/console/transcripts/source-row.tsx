import Link from "next/link";
import { Day } from "@/components/account/day";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { counted } from "@/components/why/format";
import type { SourceView } from "@/engine/transcripts/views";
import { sourcePage } from "./addresses";
import { ScanButton } from "./scan-button";

function NextStep({ slug, name, files, scan, summary }: SourceView) {
  if (scan?.status === "running")
    return <Badge>{scan.waiting ? "Waiting" : `${Math.floor(scan.progress * 100)}%`}</Badge>;
  if (files > 0 && (!summary || summary.outdated))
    return <ScanButton slug={slug} label="Scan" aria-label={`Scan ${name}`} opens />;
  return (
    <Button asChild variant="secondary" size="sm">
      <Link href={sourcePage(slug)} prefetch={false}>
        {summary ? "Report" : "Add files"}
      </Link>
    </Button>
  );
}

export function SourceRow({ source }: { source: SourceView }) {
  const { slug, name, untrusted, files, scan, summary } = source;
  return (
    <li className="flex items-center gap-3 pr-4">
      <Link
        href={sourcePage(slug)}
        prefetch={false}
        className="wrap-anywhere -outline-offset-2 min-w-0 flex-1 py-3 pl-4 text-muted-foreground text-sm"
      >
        <bdi className="block font-medium text-[0.9375rem] text-foreground">{name}</bdi>
        {untrusted && (
          <Badge variant="warning" className="mr-2">
            From outside
          </Badge>
        )}
        {counted(files, "file")}
        {summary && (
          <>
            {` · ${counted(summary.flagged, "flagged passage")} · `}
            <Day date={new Date(summary.scannedAt)} />
          </>
        )}
        {scan?.status === "failed" && <span className="block text-destructive">The last scan failed.</span>}
      </Link>
      <NextStep {...source} />
    </li>
  );
}
