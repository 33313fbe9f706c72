"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { changeTaskAction, deleteTaskAction, runTaskAction } from "@/app/(app)/console/heartbeat/actions";
import { RemoveButton } from "@/components/account/remove-button";
import { useAction } from "@/components/browser/use-action";
import { Button } from "@/components/ui/button";
import { Switch } from "@/components/ui/switch";
import { formatDuration } from "@/components/why/format";
import { Moment } from "@/components/why/moment";
import { leavesTheMachine, TASK_TYPES } from "@/engine/heartbeat/task";
import type { TaskView } from "@/engine/heartbeat/views";
import { TaskSheet } from "./task-sheet";

export function TaskRow({ task }: { task: TaskView }) {
  const { id, type, name, topics, enabled, running, unavailable, lastResult, nextRunAt } = task;
  const router = useRouter();
  const [switching, starting] = [useAction(), useAction()];
  const [sheet, setSheet] = useState<"edit" | "turn on">();
  const needsTopics = leavesTheMachine(type) && topics.length === 0;
  const turn = (on: boolean) =>
    on && needsTopics
      ? setSheet("turn on")
      : switching.run(changeTaskAction({ id, enabled: on }), router.refresh);

  return (
    <li className="flex flex-col gap-3 px-4 py-3">
      <div className="flex items-start gap-3">
        <div className="wrap-anywhere min-w-0 flex-1 text-muted-foreground text-sm">
          <bdi className="block font-medium text-[0.9375rem] text-foreground">{name}</bdi>
          <p>{unavailable ?? (topics.length > 0 ? topics.join(" · ") : TASK_TYPES[type].about)}</p>
          {nextRunAt && (
            <p>
              Every {formatDuration(task.intervalSeconds * 1000)}, next at <Moment at={nextRunAt} />
            </p>
          )}
          {lastResult && (
            <p className={task.failures > 0 ? "text-destructive" : undefined}>Last run: {lastResult}</p>
          )}
        </div>
        <Switch
          aria-label={`Use ${name}`}
          checked={enabled}
          disabled={switching.pending || (unavailable !== null && !enabled)}
          onCheckedChange={turn}
        />
      </div>
      <div className="flex flex-wrap gap-2">
        {!needsTopics && !unavailable && (
          <Button
            variant="secondary"
            size="sm"
            aria-label={`Run now: ${name}`}
            pending={starting.pending || running}
            onClick={() => starting.run(runTaskAction({ id }), router.refresh)}
          >
            Run now
          </Button>
        )}
        <Button variant="outline" size="sm" aria-label={`Edit ${name}`} onClick={() => setSheet("edit")}>
          Edit
        </Button>
        {type === "custom" && (
          <RemoveButton
            verb="Delete"
            name={name}
            consequence="Its drafts stay."
            remove={() => deleteTaskAction({ id })}
          />
        )}
      </div>
      {sheet && <TaskSheet task={task} turnsOn={sheet === "turn on"} onClose={() => setSheet(undefined)} />}
    </li>
  );
}
