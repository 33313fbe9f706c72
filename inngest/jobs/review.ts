import { endTask, HEARTBEAT_PAGE } from "@/lib/heartbeat/end-task";
import { reviewConversations } from "@/lib/heartbeat/review-conversations";
import { REVIEW_JOB } from "@/lib/heartbeat/start-task";
import { defineJob } from "@/lib/jobs/job";

export const reviewJob = defineJob(REVIEW_JOB, {
  label: "Review of conversations",
  perUser: 1,
  harmless: true,
  href: () => HEARTBEAT_PAGE,
  onEnd: endTask,
  run: (run) =>
    run.commit({ name: "review", title: "Measure the latest conversations" }, (change) =>
      reviewConversations(change, run.createdAt),
    ),
});
