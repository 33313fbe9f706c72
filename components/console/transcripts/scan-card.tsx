import { Day } from "@/components/account/day";
import { ProgressBar } from "@/components/history/progress-bar";
import { Alert } from "@/components/ui/alert";
import { Card } from "@/components/ui/card";
import { describeScan } from "@/engine/transcripts/describe-report";
import type { SourceView } from "@/engine/transcripts/views";
import { ScanButton } from "./scan-button";

export function ScanCard({ source: { slug, files, scan, summary } }: { source: SourceView }) {
  if (scan?.status === "running")
    return (
      <Card className="flex flex-col gap-3 text-sm">
        <p>{describeScan(scan)} You can leave this page.</p>
        <ProgressBar label="Scanning" share={scan.progress} />
      </Card>
    );
  return (
    <Card className="flex flex-col gap-3">
      <div className="flex items-center justify-between gap-3 text-sm">
        {summary ? (
          <p>
            Scanned on <Day date={new Date(summary.scannedAt)} />.
            {summary.outdated && " Its files have changed since."}
          </p>
        ) : (
          <p>Not scanned yet. A scan calls no model, and costs nothing.</p>
        )}
        {files > 0 && (
          <ScanButton
            slug={slug}
            label={summary ? "Scan again" : "Scan"}
            variant={summary && !summary.outdated ? "secondary" : "default"}
          />
        )}
      </div>
      {scan?.status === "failed" && <Alert variant="destructive">{describeScan(scan)}</Alert>}
    </Card>
  );
}
