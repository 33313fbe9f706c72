import { z } from "zod";
import { messageOf } from "@/engine/errors";
import { counted } from "@/engine/text/counted";
import { addressOf, type Inquiry, readReply, type Searched, type Source } from "./source";
import { searchWeb } from "./web";

const HUB = "https://huggingface.co";
const reply = z.array(
  z.object({ id: z.string(), likes: z.number().default(0), tags: z.array(z.string()).default([]) }),
);

async function searchHuggingFace(
  kind: "model" | "space",
  { topic, env, network, signal }: Inquiry,
): Promise<Searched> {
  const query = { search: topic, sort: "trendingScore", limit: "20" };
  const page = await network.fetchPage(addressOf(env.HUGGINGFACE_API_ROOT ?? HUB, `/api/${kind}s`, query), {
    signal,
  });
  const findings = readReply("Hugging Face", page, reply).map(({ id, likes, tags }) => {
    const url = `${HUB}${kind === "space" ? "/spaces" : ""}/${encodeURI(id)}`;
    const text = tags.filter((tag) => !tag.includes(":")).join(", ");
    return {
      key: url,
      title: id,
      url,
      text,
      facts: `A ${kind} with ${counted(likes, "like")}`,
      popularity: likes,
    };
  });
  return { findings };
}

/** A directory that fails leaves the others' findings standing. */
export const searchDirectories: Source = async (inquiry) => {
  const searches = await Promise.allSettled([
    searchHuggingFace("model", inquiry),
    searchHuggingFace("space", inquiry),
    searchWeb({ ...inquiry, topic: `${inquiry.topic} AI agent directory leaderboard` }),
  ]);
  const found = searches.flatMap((search) => (search.status === "fulfilled" ? search.value : []));
  const failures: unknown[] = searches.flatMap((search) =>
    search.status === "rejected" ? search.reason : [],
  );
  if (found.length === 0) throw failures[0];
  return {
    findings: found.flatMap(({ findings }) => findings),
    notices: [...new Set([...failures.map(messageOf), ...found.flatMap(({ notices = [] }) => notices)])],
  };
};
