import { z } from "zod";
import { asSearchWords } from "@/engine/heartbeat/finding";
import { counted } from "@/engine/text/counted";
import { addressOf, daysBefore, readReply, type Source } from "./source";

const repository = z.object({
  id: z.number(),
  full_name: z.string(),
  html_url: z.string(),
  description: z.string().nullish(),
  topics: z.array(z.string()).nullish(),
  language: z.string().nullish(),
  stargazers_count: z.number().default(0),
});
const reply = z.object({ items: z.array(repository), incomplete_results: z.boolean().optional() });

export const searchGitHub: Source = async ({ topic, now, env, network, signal }) => {
  const q = `${asSearchWords(topic)} pushed:>${daysBefore(now, 30).toISOString().slice(0, 10)}`;
  const url = addressOf(env.GITHUB_API_ROOT ?? "https://api.github.com", "/search/repositories", {
    q,
    per_page: "30",
  });
  // Without a token: the owner's would show every member their private repositories.
  const page = await network.fetchPage(url, { headers: { accept: "application/vnd.github+json" }, signal });
  const { items, incomplete_results } = readReply("GitHub", page, reply);
  return {
    notices: incomplete_results ? ["GitHub gave only a part of its results."] : [],
    findings: items.map(
      ({ id, full_name, html_url, description, topics, language, stargazers_count: stars }) => ({
        // A repository keeps its id when it is renamed.
        key: `github:${id}`,
        title: full_name,
        url: html_url,
        text: [description, topics?.length && `(${topics.join(", ")})`].filter(Boolean).join(" "),
        facts: [counted(stars, "star"), language].filter(Boolean).join(", "),
        popularity: stars,
      }),
    ),
  };
};
