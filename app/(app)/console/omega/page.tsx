import { ConsolePage } from "@/components/console/console-page";
import { GoalStack } from "@/components/console/omega/goal-stack";
import { SwitchedOff } from "@/components/console/switched-off";
import { consoleMetadata } from "@/components/console/tabs";
import { Dimensions } from "@/components/console/triad/dimensions";
import { ModeSection } from "@/components/console/triad/mode-section";
import { OMEGA, type OmegaMode } from "@/engine/omega/omega";
import { pageCaller } from "@/lib/http/page-caller";
import { listSettings } from "@/lib/settings/settings";
import { readOmega } from "@/lib/triad/state";
import { boostOmegaAction } from "./actions";

export const metadata = consoleMetadata("omega");

const EFFECTS: Record<OmegaMode, string> = {
  active: "The usual way of working.",
  passive: "Is not told of your goals, asks before it starts a sub-agent, and runs no heartbeat task.",
  economy: "May start only half as many sub-agents in a turn, and runs heartbeat tasks half as often.",
  research:
    "Is told to look facts up and compare sources before it answers, and runs heartbeat tasks half again as often.",
};

export default async function OmegaTab() {
  const caller = await pageCaller();
  const [{ enabled, mode, goals, dimensions }, settings] = await Promise.all([
    readOmega(caller),
    listSettings(caller),
  ]);
  return (
    <ConsolePage tab="omega">
      {!enabled && (
        <SwitchedOff subsystem="omega">
          Goals and autonomy are off: your goals are kept, and the mode does nothing.
        </SwitchedOff>
      )}
      <GoalStack {...goals} inPrompts={enabled && mode !== "passive"} />
      <ModeSection
        settings={settings}
        name="omegaMode"
        description="The agent can change it too, but must ask you to leave passive."
        effects={EFFECTS}
      />
      <Dimensions
        dimensions={dimensions}
        description={`What the agent has been doing. It can read them, and each drifts back to ${OMEGA.rest}.`}
        boost={enabled ? boostOmegaAction : undefined}
      />
    </ConsolePage>
  );
}
