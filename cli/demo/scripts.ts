/** One round of the stand-in model: words, and perhaps tool calls after them. */
export interface Reply {
  text: string;
  calls?: { name: string; input: Record<string, unknown> }[];
}

interface Script {
  title: string;
  matches: RegExp;
  /** One a round. Each sees the real results of the calls so far, the stand-in site's `host:port`, and the request. */
  rounds: ((results: string[], site: string, request: string) => Reply)[];
}

// Plain shell, so that it also runs where the sandbox has no other language.
const PRIMES_SCRIPT = `#!/usr/bin/env bash
found=0
for ((n = 2; found < 20; n++)); do
  prime=1
  for ((d = 2; d * d <= n; d++)); do
    if ((n % d == 0)); then prime=0; break; fi
  done
  if ((prime)); then
    echo "$n"
    found=$((found + 1))
  fi
done
`;

const primes: Script = {
  title: "The first 20 primes",
  matches: /first (20|twenty) primes|^\/list-primes/i,
  rounds: [
    () => ({
      text: `I'll write a shell script that finds them by trial division:\n\n${fenced(PRIMES_SCRIPT, "bash")}`,
      calls: [{ name: "write_file", input: { path: "primes.sh", content: PRIMES_SCRIPT } }],
    }),
    () => ({
      text: "Now I'll run it in the sandbox and keep its output.",
      calls: [{ name: "run_command", input: { command: "bash primes.sh > primes.txt" } }],
    }),
    () => ({
      text: "Let me read what it printed.",
      calls: [{ name: "read_file", input: { path: "primes.txt" } }],
    }),
    ([, , file = ""]) => ({ text: `This is what reading \`primes.txt\` gave:\n\n${fenced(file)}` }),
  ],
};

const weather: Script = {
  title: "Weather in Lisbon",
  matches: /weather in lisbon/i,
  rounds: [
    () => ({
      text: "I'll search for it. In this demo, the web is a stand-in on your own machine.",
      calls: [{ name: "web_search", input: { query: "weather in Lisbon today" } }],
    }),
    ([found = ""]) => {
      const url = firstUrl(found);
      if (!url) return { text: `The search gave me no page to read:\n\n${fenced(found)}` };
      return { text: "I'll read the first result.", calls: [{ name: "fetch_url", input: { url } }] };
    },
    ([found = "", page = ""]) => ({
      text: `This is what fetching the page gave:\n\n${fenced(page)}\n\nSource: <${firstUrl(found)}>`,
    }),
  ],
};

const curl: Script = {
  title: "Is the website up?",
  matches: /curl.*\bup\b/is,
  rounds: [
    (_, site) => ({
      text: "Commands have no network unless you approve a host, so I'll ask for the demo's own website.",
      calls: [{ name: "run_command", input: { command: `curl -sS -I http://${site}/`, hosts: [site] } }],
    }),
    ([output = ""]) => {
      const status = /HTTP\/[\d.]+ (2\d\d)/.exec(output)?.[1];
      const verdict = status
        ? `The website is **up**: it answered with status ${status}.`
        : "I could not confirm that it is up.";
      return { text: `${verdict}\n\n${fenced(output)}` };
    },
  ],
};

const team: Script = {
  title: "Two sub-agents at once",
  matches: /two sub-?agents/i,
  rounds: [
    () => ({
      text: "I'll look up the tool that hands a task on.",
      calls: [{ name: "find_tools", input: { query: "delegate to a sub-agent" } }],
    }),
    () => ({
      text: "Each part gets its own sub-agent. Tap one to watch it work.",
      calls: ["Find the first 20 primes", "Look up the weather in Lisbon"].map((task) => ({
        name: "delegate",
        input: { task },
      })),
    }),
    ([, first = "", second = ""]) => ({
      text: `The first sub-agent says:\n\n${quoted(first)}\n\nThe second says:\n\n${quoted(second)}`,
    }),
  ],
};

const NOISY_TESTS = `for ((n = 1; n <= 300; n++)); do
  if ((n == 140)); then echo "not ok $n - rounds half a cent up"; else echo "ok $n - adds $n items"; fi
done
exit 1`;

const noisyTests: Script = {
  title: "The one failing test",
  matches: /noisy test/i,
  rounds: [
    () => ({
      text: "I'll print a made-up log of 300 tests.",
      calls: [{ name: "run_command", input: { command: NOISY_TESTS } }],
    }),
    ([log = ""]) => ({
      text: `a0p shortens a log before a model reads it. This is all that I got:\n\n${fenced(log)}`,
    }),
  ],
};

const rule: Script = {
  title: "A pinned rule",
  matches: /from now on/i,
  rounds: [
    () => ({
      text: "I'm too simple to follow a rule, but a real model would get it in every prompt. Tap the ring under the message box to see what is pinned.",
    }),
  ],
};

const heated: Script = {
  title: "A change of course",
  matches: /still broken/i,
  rounds: [
    (_results, _site, request) => {
      const directives = /EDCM BEHAVIORAL DIRECTIVES.*/s.exec(request)?.[0];
      return {
        text: directives
          ? `a0p measured your message, and added this to my prompt:\n\n${quoted(directives)}\n\nTap “Corrected course” to see which words it went by, or the question mark to replay this answer on another model or setting. The Console shows what a0p measures and learns.`
          : "No directive came with your message. Say it louder, or look at the directives on the console's EDCM tab.",
      };
    },
  ],
};

const goal: Script = {
  title: "A goal to keep in mind",
  matches: /set a goal/i,
  rounds: [
    () => ({
      text: "I'll look up the tool that keeps goals.",
      calls: [{ name: "find_tools", input: { query: "set a goal" } }],
    }),
    (_results, _site, request) => {
      const description = /set a goal\W*(?:to )?(.+)/i.exec(request)?.[1] ?? "Try the demo";
      return { text: "Now I'll set it.", calls: [{ name: "set_goal", input: { description } }] };
    },
    ([, result = ""]) => ({
      text: `${quoted(result)}\n\nOpen goals are put before every conversation. They are under Console → Triad → Omega.`,
    }),
  ],
};

const skill: Script = {
  title: "A skill, learnt with permission",
  matches: /propose a skill/i,
  rounds: [
    ...primes.rounds.slice(0, -1),
    () => ({
      text: "That worked. Before I propose it as a skill, I'll see whether you have one like it.",
      calls: [
        { name: "find_tools", input: { query: "propose a skill" } },
        { name: "search_skills", input: { query: "list prime numbers" } },
      ],
    }),
    () => {
      const input = {
        name: "list-primes",
        description: "List prime numbers with a shell script.",
        instructions: `1. Write this to primes.sh, with the count that was asked for:\n\n${fenced(PRIMES_SCRIPT, "bash")}\n\n2. Run it, and show what it printed.`,
      };
      return { text: "Now I'll propose it.", calls: [{ name: "propose_skill", input }] };
    },
    (results) => ({
      text: `${quoted(results.at(-1) ?? "")}\n\nOnce you have approved it, type \`/\` in the message box to call it.`,
    }),
  ],
};

const trait: Script = {
  title: "A trait to approve",
  matches: /I prefer .+/i,
  rounds: [
    () => ({
      text: "I'll look up the tool that proposes a trait.",
      calls: [{ name: "find_tools", input: { query: "propose a trait" } }],
    }),
    (_results, _site, request) => {
      const [evidence = "", liked = ""] = /I prefer (.{1,150})/i.exec(request) ?? [];
      return {
        text: "Now I'll propose it.",
        calls: [{ name: "propose_trait", input: { trait: `Prefers ${liked}`, evidence } }],
      };
    },
    ([, result = ""]) => ({ text: quoted(result) }),
  ],
};

const fact: Script = {
  title: "A fact to remember",
  matches: /^remember that .+/i,
  rounds: [
    (_results, _site, request) => ({
      text: "I'll save that.",
      calls: [{ name: "remember", input: { fact: /^remember that (.{1,400})/i.exec(request)?.[1] } }],
    }),
    ([result = ""]) => ({
      text: `${quoted(result)}\n\nAsk about it in a new chat, and tap the brain under the answer to see what was recalled.`,
    }),
  ],
};

const transcripts: Script = {
  title: "A scanned transcript",
  matches: /\bscan\b.*\btranscript/i,
  rounds: [
    () => ({
      text: "I'll look up the tools for transcripts.",
      calls: [{ name: "find_tools", input: { query: "fetch and scan a transcript" } }],
    }),
    (_results, site) => ({
      text: "Now I'll fetch the demo's sample, and scan it.",
      calls: [
        {
          name: "fetch_transcript_url",
          input: { url: `http://${site}/support-chat.txt`, sourceSlug: "all" },
        },
        { name: "scan_transcript_source", input: { slug: "all" } },
      ],
    }),
    (results) => ({
      text: `${fenced(results.at(-1) ?? "")}\n\nThe console's Transcripts tab has the charts.`,
    }),
  ],
};

// A goal may name any task, and the team's names two others, so they go first.
const SCRIPTS = [
  fact,
  goal,
  skill,
  trait,
  transcripts,
  team,
  primes,
  weather,
  curl,
  noisyTests,
  rule,
  heated,
];

const NOT_SCRIPTED = `I'm a scripted stand-in, not a real model, so I can't answer that. I know these tasks, and I do them with a0p's real tools:

- Write a script that prints the first 20 primes, run it, and show me the result
- Search the web for today's weather in Lisbon and cite your source
- Use curl to check whether a website is up
- Use two sub-agents at once: one for the primes, one for the weather
- Run a noisy test suite and show me what failed
- From now on, answer in French
- Find the first 20 primes, and propose a skill for it
- I prefer short answers
- Fetch and scan a sample transcript
- Remember that my bicycle is orange
- Set a goal: finish the tax return by April
- "WHY IS IT STILL BROKEN?!! This is useless!"

For real answers, stop the demo, run \`npm start\`, and paste a model key when a0p asks for one.`;

const scriptFor = (request: string) => SCRIPTS.find(({ matches }) => matches.test(request));

export function replyTo(request: string, round: number, results: string[], site: string): Reply | undefined {
  return scriptFor(request)?.rounds[round]?.(results, site, request);
}

/** `aside` is what a0p put before the request, two messages up. */
export function unscriptedReply(aside: string): Reply {
  const facts = [...aside.matchAll(/^- .*?, fact: (".*")$/gm)].map(([, words]) => words).join("\n\n");
  if (!facts) return { text: NOT_SCRIPTED };
  return {
    text: `I'm a scripted stand-in, but a0p recalled this for me:\n\n${quoted(facts)}\n\nTap “Recalled” to see where it came from, or to edit or delete it.`,
  };
}

export function titleFor(request: string): string {
  return scriptFor(request)?.title ?? "Trying the demo";
}

function firstUrl(text: string): string | undefined {
  return /https?:\/\/[^\s"'<>()\\]+/.exec(text)?.[0];
}

const quoted = (text: string) => text.trim().replace(/^/gm, "> ");

/** A code block whose fence is longer than any run of backticks inside it. */
function fenced(text: string, language = "text"): string {
  const fence = "`".repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}
