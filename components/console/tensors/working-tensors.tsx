import { Orbit } from "lucide-react";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Section } from "@/components/ui/section";
import { sentinelAt } from "@/engine/policy/verdicts";
import type { FieldView } from "@/engine/tensor/field";
import { PCNA_ROUTES, PTCA_ROUTES } from "@/engine/tensor/routes";
import { HeatMap } from "../charts/heat-map";
import { Sparkline } from "../charts/sparkline";
import { SwitchedOff } from "../switched-off";
import { NodeRing } from "./node-ring";

const PHASES = ["1", "2", "3", "4", "5", "6", "7", "8"];

/** PCNA and PTCA, as the last request left them. */
export function WorkingTensors({ field: { enabled, last, history, failedSentinels } }: { field: FieldView }) {
  return (
    <Section
      title="Your last request (PCNA and PTCA)"
      anchor="tensors"
      description="Its words, hashed onto 53 nodes and spread by fixed rules. They set the memory seeds' order and room in the prompt."
    >
      {!enabled && (
        <SwitchedOff subsystem="tensors">
          The working tensors are off: no request passes through them.
        </SwitchedOff>
      )}
      {last ? (
        <Card className="grid gap-6 sm:grid-cols-2">
          <div className="flex flex-col gap-3">
            <NodeRing values={last.nodes} figure={last.energy.total.toFixed(3)} caption="Energy" />
            <p className="text-center text-muted-foreground text-sm">
              PCNA: {PCNA_ROUTES[last.routes.pcna].toLowerCase()}.
              <br />
              PTCA: {PTCA_ROUTES[last.routes.ptca].toLowerCase()}.
            </p>
          </div>
          <div className="flex flex-col gap-2">
            <h3 className="font-medium text-sm">Energy by sentinel and phase</h3>
            <HeatMap
              label={`Energy by sentinel and phase. Last failed: ${failedSentinels.join(", ") || "none"}`}
              columns={PHASES}
              scale={[0, Math.max(...last.grid.flat())]}
              rows={last.grid.map((values, channel) => {
                const name = sentinelAt(channel);
                return { name: failedSentinels.includes(name) ? `${name} failed` : name, values };
              })}
            />
          </div>
          <div className="col-span-full flex flex-col gap-2">
            <h3 className="font-medium text-sm">Energy of your latest requests</h3>
            <Sparkline
              values={history}
              label={`Energy of the last ${history.length} requests, at most ${Math.max(...history)}`}
            />
          </div>
        </Card>
      ) : (
        <Card className="p-0">
          <EmptyState
            icon={Orbit}
            title="No request yet"
            description="Send a message in the chat, and it is drawn here."
          />
        </Card>
      )}
    </Section>
  );
}
