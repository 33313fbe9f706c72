import { Brain } from "lucide-react";
import Link from "next/link";
import { AddFact } from "@/components/memory/add-fact";
import { MemoryItem, MemoryItems } from "@/components/memory/memory-item";
import { SearchForm } from "@/components/memory/search-form";
import { asShown } from "@/components/memory/shown";
import { SketchProgress } from "@/components/memory/sketch-progress";
import { SettingList } from "@/components/settings/setting-list";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Page } from "@/components/ui/page";
import { Section } from "@/components/ui/section";
import { readFacts } from "@/lib/facts/facts";
import { factId } from "@/lib/facts/schemas";
import { pageCaller } from "@/lib/http/page-caller";
import { readSketchProgress } from "@/lib/search/sketch-passages";
import { listSettings } from "@/lib/settings/settings";

export const metadata = { title: "Memory" };

const FACTS_A_PAGE = 50;

export default async function MemoryPage({ searchParams }: { searchParams: Promise<{ before?: unknown }> }) {
  const caller = await pageCaller();
  const before = factId.safeParse((await searchParams).before).data;
  const [read, settings, progress] = await Promise.all([
    readFacts(caller, { before, limit: FACTS_A_PAGE + 1 }),
    listSettings(caller),
    readSketchProgress(caller),
  ]);
  const facts = read.slice(0, FACTS_A_PAGE);
  return (
    <Page
      title="Memory"
      description={
        <>
          What the agent knows of you: these facts, your conversations, and the running notes in the{" "}
          <Link href="/console/memory" className="text-primary underline">
            memory seeds
          </Link>
          .
        </>
      }
      back={{ href: "/account", label: "Account" }}
    >
      <SearchForm />
      <Section title={before ? "Older facts" : "Facts"} action={<AddFact />}>
        {facts.length === 0 && (
          <EmptyState
            icon={Brain}
            title="No facts yet"
            description="Add one, or say “remember that…” in a chat."
          />
        )}
        <MemoryItems>
          {facts.map((fact) => (
            <MemoryItem key={fact.id} item={asShown(fact)} />
          ))}
        </MemoryItems>
        {read.length > facts.length && (
          <Button asChild variant="outline">
            <Link href={{ query: { before: facts.at(-1)?.id } }}>Older facts</Link>
          </Button>
        )}
      </Section>
      <Section title="Recall">
        <SettingList settings={settings} page="recall" />
        {progress && <SketchProgress {...progress} />}
      </Section>
    </Page>
  );
}
