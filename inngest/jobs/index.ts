import type { Job } from "@/lib/jobs/job";
import { importJob } from "./import";
import { scanJob } from "./scan";

export const JOBS: Job[] = [importJob, scanJob];
