import { quoted, type Script } from "./script";

export const rule: Script = {
  title: "A pinned rule",
  matches: /from now on/i,
  rounds: [
    () => ({
      text: "I'm too simple to follow a rule, but a real model would get it in every prompt. Tap the ring under the message box to see what is pinned.",
    }),
  ],
};

export const heated: Script = {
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

export const goal: Script = {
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
