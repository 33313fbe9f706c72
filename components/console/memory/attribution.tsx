import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Section } from "@/components/ui/section";
import { Moment } from "@/components/why/moment";
import type { SeedsView } from "@/engine/seeds/view";
import { SeedShare } from "./seed-share";

export function Attribution({ view: { attribution, seeds } }: { view: SeedsView }) {
  return (
    <Section
      title="Shares in the last answer (attribution)"
      description="A seed's share sets its place in the prompt, and its part of the room there."
    >
      <Card>
        {attribution ? (
          <>
            <ul className="flex flex-col gap-3">
              {attribution.shares.map(({ index, share }) => (
                <SeedShare key={index} seed={{ index, share, label: seeds[index]?.label }} />
              ))}
            </ul>
            <p className="mt-3 text-muted-foreground text-xs">
              <Moment at={new Date(attribution.at).toISOString()} />
            </p>
          </>
        ) : (
          <EmptyState
            className="py-2"
            title="No answer has used a seed yet"
            description="Write a preference into the first seed, and send a message."
          />
        )}
      </Card>
    </Section>
  );
}
