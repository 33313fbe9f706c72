"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { fetchTranscriptAction, setSourceFileAction } from "@/app/(app)/console/transcripts/actions";
import { Day } from "@/components/account/day";
import { Row, Rows } from "@/components/account/rows";
import { useAction } from "@/components/browser/use-action";
import { ImportForm } from "@/components/history/import-form";
import { ImportRow } from "@/components/history/import-row";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/section";
import { Sheet } from "@/components/ui/sheet";
import type { ImportView } from "@/engine/import/import-view";
import { ALL_IMPORTS } from "@/engine/transcripts/slug";
import { SOURCE_LIMITS, type SourceView } from "@/engine/transcripts/views";
import { uploadRoute } from "./addresses";
import { LineSheet } from "./line-sheet";

type FileView = ImportView & { fetched: boolean };

function MoveFile({ slug, file, inside }: { slug: string; file: FileView; inside: boolean }) {
  const router = useRouter();
  const { pending, run } = useAction();
  const verb = inside ? "Add" : "Take out";
  return (
    <Button
      variant="secondary"
      size="sm"
      aria-label={`${verb} ${file.filename}`}
      pending={pending}
      onClick={() => run(setSourceFileAction({ slug, id: file.id, inside }), router.refresh)}
    >
      {verb}
    </Button>
  );
}

function EarlierImports({ slug, others }: { slug: string; others: FileView[] }) {
  const [open, setOpen] = useState(false);
  if (others.length === 0) {
    if (open) setOpen(false);
    return null;
  }
  return (
    <>
      <Button variant="outline" size="sm" onClick={() => setOpen(true)}>
        Add earlier imports
      </Button>
      <Sheet open={open} onOpenChange={setOpen} title="Earlier imports">
        <Rows>
          {others.map((file) => (
            <Row key={file.id} title={file.filename} detail={<Day date={new Date(file.createdAt)} />}>
              <MoveFile slug={slug} file={file} inside />
            </Row>
          ))}
        </Rows>
      </Sheet>
    </>
  );
}

export function SourceFiles({
  source,
  files,
  others,
}: {
  source: SourceView;
  files: FileView[];
  others: FileView[];
}) {
  const router = useRouter();
  const { slug } = source;
  const more = source.files > files.length && `These are the newest ${files.length} of ${source.files}.`;
  return (
    <Section title="Files" description={files.length === 0 ? "Add a file, and then scan it." : more}>
      <ImportForm to={uploadRoute(slug)} />
      <div className="flex flex-wrap gap-2">
        <LineSheet
          title="Fetch from the web"
          label="Address of the file"
          help={`Up to ${SOURCE_LIMITS.fetchedBytes / 1024 ** 2} MB. It counts as outside content: it can be read and searched, but not continued.`}
          verb="Fetch"
          input={{ type: "url", placeholder: "https://example.com/chats.json" }}
          send={(url) => fetchTranscriptAction({ slug, url })}
          onDone={router.refresh}
        />
        <EarlierImports slug={slug} others={others} />
      </div>
      {files.length > 0 && (
        <Rows>
          {files.map((file) => (
            <ImportRow key={file.id} view={file}>
              <div className="flex items-center gap-3 pt-1 empty:hidden">
                {slug !== ALL_IMPORTS.slug && <MoveFile slug={slug} file={file} inside={false} />}
                {file.fetched && <Badge variant="warning">From outside</Badge>}
              </div>
            </ImportRow>
          ))}
        </Rows>
      )}
    </Section>
  );
}
