import { Rows } from "@/components/account/rows";
import { AutoRefresh } from "@/components/console/auto-refresh";
import { ConsolePage } from "@/components/console/console-page";
import { ChainChecks } from "@/components/console/heartbeat/chain-checks";
import { Discoveries } from "@/components/console/heartbeat/discoveries";
import { TaskRow } from "@/components/console/heartbeat/task-row";
import { AddTask } from "@/components/console/heartbeat/task-sheet";
import { SubsystemCard } from "@/components/console/system/subsystem-card";
import { consoleMetadata } from "@/components/console/tabs";
import { Alert } from "@/components/ui/alert";
import { Section } from "@/components/ui/section";
import { listDiscoveries } from "@/lib/discoveries/discoveries";
import { readHeartbeat } from "@/lib/heartbeat/heartbeat";
import { pageCaller } from "@/lib/http/page-caller";
import { listSettings } from "@/lib/settings/settings";

export const metadata = consoleMetadata("heartbeat");

export default async function HeartbeatTab() {
  const caller = await pageCaller();
  const [{ restingBecause, tasks, chainChecks }, discoveries, settings] = await Promise.all([
    readHeartbeat(caller),
    listDiscoveries(caller),
    listSettings(caller),
  ]);
  return (
    <ConsolePage tab="heartbeat">
      <AutoRefresh seconds={tasks.some(({ running }) => running) ? 1 : 10} />
      {restingBecause && <Alert>{restingBecause}</Alert>}
      <Discoveries discoveries={discoveries} />
      <Section
        title="Tasks"
        description="Nothing leaves this machine until you turn a task on, and a model is called only for what is new."
        action={<AddTask />}
      >
        <Rows>
          {tasks.map((task) => (
            <TaskRow key={task.id} task={task} />
          ))}
        </Rows>
        <SubsystemCard subsystem="heartbeat" settings={settings} />
      </Section>
      <ChainChecks checks={chainChecks} />
    </ConsolePage>
  );
}
