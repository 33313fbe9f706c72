import { endsWithoutTopic, isPerson, type Said, type Window } from "../dialogue";
import { cite, type Finding, NO_TOPIC, NOTHING_TO_MEASURE } from "../finding";
import { BRANCHES, WISH } from "../text/cues";
import { countShared, readWords, type Words } from "../text/words";

/** Topics are followed over this many requests. One that has not come up in them is closed. */
const RECENT_REQUESTS = 9;
/** This many threads, evenly shared, are a full split. */
const FULL_SPLIT = 3;
/** The share of a request's terms that ties it to a topic. */
const TIE = 0.2;

interface Topic {
  /** The terms of its requests, and those of their answers too. */
  asked: Set<string>;
  heard: Set<string>;
  requests: Said[];
  /** It was taken up again after another, or another was opened beside it. */
  open: boolean;
}

const AND_ALSO = /[,;.!?] {1,3}(?:and )?also\b/i;
const LISTS_THREE = /, [^,.!?\n]{8,40},? and [^,.!?\n]{8}/i;
const MOST_LISTED = 6;

/** A message that lists several things would otherwise make one topic of them, to which all that follows belongs. */
function requestsIn({ reading }: Said): Words["terms"][] {
  const between = reading.has(AND_ALSO)
    ? AND_ALSO
    : reading.has(WISH) && reading.has(LISTS_THREE)
      ? /, | and /
      : undefined;
  return between
    ? reading.prose.text.split(between, MOST_LISTED).map((part) => readWords(part).terms)
    : [reading.terms];
}

function topicOf(
  terms: Words["terms"],
  topics: readonly Topic[],
  current: Topic | undefined,
): Topic | undefined {
  let best: Topic | undefined;
  let most = 0;
  for (const topic of topics) {
    const asked = countShared(terms, topic.asked);
    const heard = countShared(terms, topic.heard);
    // A request may follow up any word of the current topic. To go back to another, it has to name it.
    const ties = topic === current ? heard > 0 : heard >= TIE * terms.size && (asked > 0 || heard > 1);
    const score = asked + heard + (topic === current ? 0.5 : 0);
    if (ties && score > most) [best, most] = [topic, score];
  }
  return best;
}

function clusterTopics(turns: Window): { topics: Topic[]; path: Topic[] } {
  const topics: Topic[] = [];
  const path: Topic[] = [];
  for (const said of turns) {
    for (const terms of isPerson(said) ? requestsIn(said) : [said.reading.terms]) {
      const current = path.at(-1);
      if (isPerson(said) && terms.size > 0) {
        const known = topicOf(terms, topics, current);
        const topic = known ?? { asked: new Set(), heard: new Set(), requests: [], open: false };
        if (!known) topics.push(topic);
        if (known && known !== current) known.open = true;
        if (current && topic !== current && said.reading.has(BRANCHES)) current.open = topic.open = true;
        topic.requests.push(said);
        for (const term of terms) topic.asked.add(term);
        path.push(topic);
      }
      for (const term of terms) path.at(-1)?.heard.add(term);
    }
  }
  return { topics, path };
}

/** DVG: the entropy of the topics that are open at once, as far as the talk really jumps between them. */
export function divergence(window: Window): Finding {
  const requests = window
    .filter(isPerson)
    .slice(-2 * RECENT_REQUESTS)
    .filter(({ reading }) => reading.terms.size > 0);
  const first = requests.slice(-RECENT_REQUESTS)[0];
  if (!first || requests.length < 2) return NOTHING_TO_MEASURE;
  const { topics, path } = clusterTopics(window.slice(window.indexOf(first)));
  const open = topics.filter((topic) => topic.open);
  if (open.length < 2) return { value: 0, applicable: true, evidence: [] };

  const total = open.reduce((sum, topic) => sum + topic.requests.length, 0);
  const entropy = open.reduce(
    (sum, { requests: { length } }) => sum - (length / total) * Math.log(length / total),
    0,
  );
  // Staying with one topic, or moving on to a new one, is no jump.
  const latest = path.slice(-6);
  const jumps = latest.filter((topic, at) => at > 0 && topic.open && topic !== latest[at - 1]).length;
  const restlessness = jumps / (latest.length - 1);
  const threads = open
    .flatMap(({ requests }) => requests.at(-1) ?? [])
    .map((said) => cite(said, "keeps a thread open"));
  return {
    value: (entropy / Math.log(Math.max(FULL_SPLIT, open.length))) * restlessness,
    applicable: true,
    evidence: threads,
    ...(endsWithoutTopic(window) && NO_TOPIC),
  };
}
