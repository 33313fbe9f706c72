import type { Job } from "@/lib/jobs/job";

export const JOBS: Job[] = [];
