import { Telescope } from "lucide-react";
import { Rows } from "@/components/account/rows";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Section } from "@/components/ui/section";
import type { Discovery } from "@/engine/heartbeat/discovery";
import { DiscoveryRow } from "./discovery-row";

export function Discoveries({ discoveries }: { discoveries: Discovery[] }) {
  return (
    <Section anchor="discoveries" title="Discoveries">
      {discoveries.length > 0 ? (
        <Rows>
          {discoveries.map((discovery) => (
            <DiscoveryRow key={discovery.id} discovery={discovery} />
          ))}
        </Rows>
      ) : (
        <Card className="p-0">
          <EmptyState
            icon={Telescope}
            title="Nothing new"
            description="Turn on one of the heartbeat's tasks, and what it finds waits here."
            className="py-5"
          />
        </Card>
      )}
    </Section>
  );
}
