import type { Jobs, Runner } from "@/lib/jobs/host";
import type { Runtime } from "@/lib/runtime/runtime";

// All on first use: a server that runs no job loads neither the jobs nor a runner's library.

export async function loadJobs(): Promise<Jobs> {
  const { JOBS } = await import("./jobs");
  return new Map(JOBS.map((job) => [job.name, job]));
}

export async function openRunner(runtime: Runtime): Promise<Runner> {
  const { inngest } = runtime.config;
  if (inngest) return (await import("./runners/inngest")).openInngest(runtime, inngest);
  return (await import("./runners/graphile")).openGraphile(runtime);
}
