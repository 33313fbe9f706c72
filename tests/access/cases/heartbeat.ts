import { own, theirs } from "../calls";

export function heartbeatCases(first) {
  const [task, draft] = [{ id: first.heartbeatTask }, { id: first.discovery }];
  const off = { name: "Mine", topics: ["bees"], enabled: false };

  return {
    "GET /api/heartbeat": own(),
    "POST /api/heartbeat/tasks": own({ input: off }),
    "PATCH /api/heartbeat/tasks/[id]": [
      theirs({ params: task, input: { weight: 2 } }),
      own({ params: { id: "github_search" }, input: { weight: 2 } }),
    ],
    "DELETE /api/heartbeat/tasks/[id]": theirs({ params: task }),
    "POST /api/heartbeat/tasks/[id]/run": theirs({ params: task }),
    "GET /api/discoveries": own(),
    "DELETE /api/discoveries/[id]": theirs({ params: draft }),
    "POST /api/discoveries/[id]/promote": theirs({ params: draft }),
    "action addTaskAction": own({ input: off }),
    "action changeTaskAction": theirs({ input: { ...task, weight: 2 } }),
    "action deleteTaskAction": theirs({ input: task }),
    "action runTaskAction": theirs({ input: task }),
    "action openDiscoveryAction": theirs({ input: draft }),
    "action dismissDiscoveryAction": theirs({ input: draft }),
    "page /console/heartbeat": own(),
  };
}
