import { z } from "zod";
import { AppError } from "@/engine/errors";
import { asSearchWords } from "@/engine/heartbeat/finding";
import { counted } from "@/engine/text/counted";
import { addressOf, bearer, daysBefore, readReply, type Source } from "./source";

/** The least that X gives. */
const POSTS_A_SEARCH = 10;
const MICROS_A_POST = 5000;
export const NO_X_TOKEN = "The owner has to set X_BEARER_TOKEN before X can be searched.";

const post = z.object({
  id: z.string(),
  text: z.string(),
  public_metrics: z.object({ like_count: z.number() }).optional(),
});
const problem = z.object({ detail: z.string().optional(), title: z.string().optional() });
const reply = z.object({ data: z.array(post).optional(), errors: z.array(problem).optional() });

export const searchX: Source = async ({ topic, now, since = 0, env, network, pay, signal }) => {
  if (!env.X_BEARER_TOKEN) throw new AppError("not_configured", NO_X_TOKEN);
  // It looks back a week at most, and refuses a start in the last few seconds.
  const start = Math.min(Math.max(since, daysBefore(now, 6).getTime()), now - 30_000);
  const url = addressOf(env.X_API_ROOT ?? "https://api.x.com", "/2/tweets/search/recent", {
    query: `${asSearchWords(topic)} -is:retweet -is:reply`,
    max_results: `${POSTS_A_SEARCH}`,
    start_time: new Date(start).toISOString().replace(/\.\d+/, ""),
    "tweet.fields": "public_metrics",
  });
  const headers = bearer("X_BEARER_TOKEN", env.X_BEARER_TOKEN);
  const page = await pay(
    { provider: "x", service: "recent search", micros: POSTS_A_SEARCH * MICROS_A_POST },
    () => network.fetchPage(url, { headers, signal }),
    (bought) => bought.status === 200 && (readReply("X", bought, reply).data?.length ?? 0) * MICROS_A_POST,
  );

  const { data = [], errors: [failure] = [] } = readReply("X", page, reply);
  if (failure && data.length === 0)
    throw new AppError(
      "invalid",
      `X could not search: ${(failure.detail ?? failure.title ?? "").slice(0, 200)}`,
    );
  return {
    findings: data.map(({ id, text, public_metrics: { like_count: likes } = { like_count: 0 } }) => ({
      key: `x:${id}`,
      title: text,
      url: `https://x.com/i/status/${encodeURIComponent(id)}`,
      text,
      facts: `A post with ${counted(likes, "like")}`,
      popularity: likes,
    })),
  };
};
