import type { Brief } from "@/engine/context/brief";
import { type Entry, filesOf } from "@/engine/turn/entry";

/** What is known of a request besides its words. */
export interface Surroundings {
  project?: string;
  /** Of the files that came with the message. */
  filenames: readonly string[];
}

export function surroundingsOf({
  brief,
  history,
}: {
  brief: Brief;
  history: readonly Entry[];
}): Surroundings {
  const message = history.findLast(({ role }) => role === "user");
  return {
    project: brief.project?.name,
    filenames: filesOf(message ? [message] : []).map(({ filename }) => filename),
  };
}

/** `https://www.Example.com/page` and `*.example.com` both mean `example.com`, and `*.CSV` means `.csv`. */
export function toDomain(written: string): string {
  const domain = written.trim().toLowerCase();
  if (/^\*?\.[a-z\d]+$/.test(domain)) return domain.replace("*", "");
  return /^(?:https?:\/\/)?(?:www\.|\*\.)?([\w-]+(?:\.[\w-]+)+)(?:\/\S*)?$/.exec(domain)?.[1] ?? domain;
}

/** The project's name, and every ending of each dotted name: `api.github.com` is also `github.com`, and `a.csv` is `.csv`. */
export function domainsOf(request: string, { project, filenames }: Surroundings): Set<string> {
  const domains = new Set(project ? [toDomain(project)] : []);
  const words = [request, ...filenames].flatMap((text) => text.toLowerCase().split(/[^\w.-]+/));
  for (const word of words) {
    const labels = word.replace(/\.$/, "").split(".").slice(-8);
    for (let from = 0; from < labels.length - 1; from++) domains.add(labels.slice(from).join("."));
    if (labels.length > 1) domains.add(`.${labels.at(-1)}`);
  }
  return domains;
}
