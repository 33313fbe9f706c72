import { HUB_OPENING } from "@/engine/hub/prompt";
import { clipLine } from "@/engine/text/clip";
import { counted } from "@/engine/text/counted";
import { quoted, type Reply, type Script } from "./script";

export const council: Script = {
  title: "A council of models",
  matches: /ask the council/i,
  rounds: [
    () => ({
      text: "I'll see which models can take part.",
      calls: [{ name: "hub_list_patterns", input: {} }],
    }),
    ([listed = ""], _site, prompt) => {
      const ready = listed.slice(listed.lastIndexOf("\n"));
      const slots = [...ready.matchAll(/(\w+) \(/g)].map(([, slot]) => slot).slice(0, 3);
      return {
        text: "Now I'll convene them.",
        calls: [{ name: "hub_run", input: { pattern: "council", slots, prompt } }],
      };
    },
    ([, result = ""]) => ({
      text: `${quoted(result.replace(/ The user is shown.*/s, ""))}\n\n“All answers” opens it. To start a run yourself, tap the columns under the message box.`,
    }),
  ],
};

/** A member of a hub run has no opinion, so it tells what a0p gave it. */
export function hubReply(request: string, { system, isTerse }: { system: string; isTerse: boolean }): Reply {
  const persona = system.slice(0, system.indexOf(HUB_OPENING)).trim();
  const read = [...request.matchAll(/^<answer from="(.*?)"/gm)].map(([, name]) => name);
  const heard = `I was given the question${read.length > 0 ? ` and ${counted(read.length, "answer")}` : " alone"}.`;
  if (isTerse) return { text: `Also a stand-in. ${heard}` };
  const lines = [
    `I'm a scripted stand-in, so I have no view of my own. ${heard}`,
    read.map((name) => `- from ${name}`).join("\n"),
    persona && `My persona:\n\n${quoted(persona)}`,
    `I was asked:\n\n${quoted(clipLine(request.slice(request.lastIndexOf("\n") + 1), 300))}`,
    "Tap **Continue** to go on from this answer in chat.",
  ];
  return { text: lines.filter(Boolean).join("\n\n") };
}
