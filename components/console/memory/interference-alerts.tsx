import { Row, Rows } from "@/components/account/rows";
import { Card } from "@/components/ui/card";
import { Section } from "@/components/ui/section";
import { Moment } from "@/components/why/moment";
import type { SeedsView } from "@/engine/seeds/view";
import { nameOf } from "./seed-name";

export function InterferenceAlerts({ view: { interference, seeds } }: { view: SeedsView }) {
  return (
    <Section
      title="Interference"
      description="Pairs of seeds that pushed one node hard, in opposite directions. Both are still told, and a lower weight eases it."
    >
      {interference.length === 0 ? (
        <Card className="text-muted-foreground text-sm">None so far.</Card>
      ) : (
        <Rows>
          {interference.map(({ seeds: pair, nodes, at }) => (
            <Row
              key={pair.join()}
              title={pair.map((index) => nameOf({ index, label: seeds[index]?.label })).join(" and ")}
              detail={
                <>
                  {nodes.length === 1 ? "Node" : "Nodes"} {nodes.join(", ")} ·{" "}
                  <Moment at={new Date(at).toISOString()} />
                </>
              }
            />
          ))}
        </Rows>
      )}
    </Section>
  );
}
