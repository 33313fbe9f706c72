import { z } from "zod";
import { jobKind } from "@/lib/jobs/job";

/** A run has the id of its import. */
export const IMPORT_JOB = jobKind("import", z.object({ id: z.string() }));
