import { fenced, quoted, type Script } from "./script";
import { PRIMES_SCRIPT, primes } from "./tools";

export const skill: Script = {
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

export const trait: Script = {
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

export const fact: Script = {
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

export const transcripts: Script = {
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
