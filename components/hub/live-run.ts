import type { HubEvent, HubRun } from "@/engine/hub/views";

export interface LiveRun {
  run: HubRun;
  /** What each call that is under way has written, by its id. */
  writing: Readonly<Record<string, string>>;
}

export function applyEvent({ run, writing }: LiveRun, event: HubEvent): LiveRun {
  switch (event.type) {
    case "run":
    case "end":
      return { run: event.run, writing: {} };
    case "start":
      return { run: { ...run, status: "running" }, writing: { ...writing, [event.id]: "" } };
    case "text":
      return { run, writing: { ...writing, [event.id]: (writing[event.id] ?? "") + event.text } };
    case "result": {
      const { result } = event;
      const { [result.id]: _, ...others } = writing;
      const costMicros =
        run.costMicros === null || result.costMicros === null ? null : run.costMicros + result.costMicros;
      return { run: { ...run, costMicros, results: [...run.results, result] }, writing: others };
    }
  }
}
