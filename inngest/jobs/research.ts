import { mostRelevant, readSifted, siftPrompt } from "@/engine/heartbeat/sift";
import { endTask, HEARTBEAT_PAGE } from "@/lib/heartbeat/end-task";
import { keepFindings, type Search, search } from "@/lib/heartbeat/research";
import { RESEARCH_JOB, type ResearchOrder } from "@/lib/heartbeat/start-task";
import { defineJob, type Run } from "@/lib/jobs/job";

async function sift(run: Run, { topic, brief }: ResearchOrder, { best, goals }: Search) {
  const { text, error } = await run.ask(
    { name: "sift", title: "Choose what is worth telling" },
    // Room for a model that thinks first.
    { cause: "research", prompt: siftPrompt(best, { topic, brief, goals }), maxOutputTokens: 1000 },
  );
  const chosen = error ? undefined : readSifted(text, best);
  if (chosen) return { chosen, notices: [] };
  const why = error ?? "The model's choice could not be read.";
  return { chosen: mostRelevant(best), notices: [`${why} The drafts were chosen by their words alone.`] };
}

export const researchJob = defineJob(RESEARCH_JOB, {
  label: "Research",
  perUser: 1,
  href: () => HEARTBEAT_PAGE,
  onEnd: endTask,

  async run(run, order) {
    const found = await run.step({ name: "search", title: "Search" }, (step) => search(run, step, order));
    const { chosen, notices } =
      found.best.length > 0 ? await sift(run, order, found) : { chosen: [], notices: [] };
    return run.commit({ name: "keep", title: "Remember what was seen, and write the drafts" }, (change) =>
      keepFindings(change, order, { ...found, notices: [...found.notices, ...notices] }, chosen),
    );
  },
});
