import type { Job } from "@/lib/jobs/job";
import { hubJob } from "./hub";
import { importJob } from "./import";
import { scanJob } from "./scan";

export const JOBS: Job[] = [hubJob, importJob, scanJob];
