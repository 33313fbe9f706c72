import { fenced, quoted, type Script } from "./script";

function firstUrl(text: string): string | undefined {
  return /https?:\/\/[^\s"'<>()\\]+/.exec(text)?.[0];
}

// Plain shell, so that it also runs where the sandbox has no other language.
export const PRIMES_SCRIPT = `#!/usr/bin/env bash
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

export const primes: Script = {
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

export const weather: Script = {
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

export const curl: Script = {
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

export const team: Script = {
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

export const noisyTests: Script = {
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
