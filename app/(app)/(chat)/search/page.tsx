import { Search, SearchX } from "lucide-react";
import Link from "next/link";
import { Suspense } from "react";
import { MemoryItem, MemoryItems } from "@/components/memory/memory-item";
import { SearchForm } from "@/components/memory/search-form";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { BACK_TO_CHAT, Page } from "@/components/ui/page";
import { Spinner } from "@/components/ui/spinner";
import { describeIssues } from "@/engine/text/describe-issues";
import { pageCaller } from "@/lib/http/page-caller";
import type { Caller } from "@/lib/runtime/caller";
import { MOST_RESULTS, searchRequest } from "@/lib/search/schemas";
import { search } from "@/lib/search/search";

export const metadata = { title: "Search" };

const FIRST_RESULTS = 20;

async function Results({ caller, q, limit }: { caller: Caller; q: string; limit: number }) {
  const { results, notice } = await search(caller, { q, limit });
  return (
    <>
      {notice && <Alert>{notice}</Alert>}
      {results.length === 0 && (
        <EmptyState
          icon={SearchX}
          title="Nothing found"
          description="Try other words for the same thing. Private conversations are not searched."
        />
      )}
      <MemoryItems>
        {results.map((item) => (
          <MemoryItem key={item.factId ?? `${item.conversationId} ${item.messageId}`} item={item} />
        ))}
      </MemoryItems>
      {results.length === limit && limit < MOST_RESULTS && (
        <Button asChild variant="outline">
          <Link href={{ query: { q, limit: MOST_RESULTS } }} prefetch={false} scroll={false}>
            Show more
          </Link>
        </Button>
      )}
    </>
  );
}

export default async function SearchPage({
  searchParams,
}: {
  searchParams: Promise<Record<string, unknown>>;
}) {
  const caller = await pageCaller();
  const { q, limit = FIRST_RESULTS } = await searchParams;
  const words = typeof q === "string" ? q.trim() : "";
  const asked = searchRequest.safeParse({ q: words, limit });
  return (
    <Page title="Search" back={BACK_TO_CHAT}>
      <SearchForm words={words} focus={!words} />
      {!words ? (
        <EmptyState
          icon={Search}
          title="Facts and every conversation"
          description="Imported ones too. A date such as “in March” or “last week” narrows it down."
        />
      ) : asked.success ? (
        <Suspense key={words} fallback={<Spinner className="mx-auto" />}>
          <Results caller={caller} {...asked.data} />
        </Suspense>
      ) : (
        <Alert variant="destructive">{describeIssues(asked.error)}</Alert>
      )}
    </Page>
  );
}
