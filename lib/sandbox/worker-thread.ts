import { once } from "node:events";
import { projectFile } from "./project-file";

/**
 * Starts one of the project's scripts on a thread that can be ended at any moment, for work whose cost
 * somebody else chooses. The script answers each message with one message.
 */
export function startWorkerThread<Question, Answer>(script: string) {
  // Not imported: the bundler would try to take the script into its own graph.
  const { Worker } = process.getBuiltinModule("node:worker_threads");
  const worker = new Worker(projectFile(script), {
    env: {},
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: 512 },
  });
  let failure: unknown;
  worker.on("error", (error) => {
    failure = error;
  });
  return {
    async ask(question: Question, signal: AbortSignal): Promise<Answer> {
      if (failure) throw failure;
      worker.postMessage(question);
      const [answer] = await once(worker, "message", { signal });
      return answer as Answer;
    },
    end: () => worker.terminate(),
  };
}
