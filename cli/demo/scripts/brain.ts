import { NOTHING_MORE, TASKS } from "@/engine/brain/tasks";
import { quoted } from "./script";

function merged(request: string): string {
  const drafts = [...request.matchAll(/<draft model="(.*?)" weight="(\d+%)">\n(.*?)\n<\/draft>/gs)];
  const positions = drafts.map(
    ([, name, weight, words = ""]) => `**${name}**, weight ${weight}:\n\n${quoted(words)}`,
  );
  return [
    "My two stand-ins disagree, whatever you ask them. A real model would weigh them here.",
    ...positions,
    "Tap a draft above to read it. The weights are under Console → Memory → Brain.",
  ].join("\n\n");
}

const REPORT = `I can research only the demo's own website, whatever you ask.

It says that Lisbon is sunny and 21 °C, and that those figures are made up [1].

To show what a0p does about invented sources, I now cite a page that I never read [7], and [a study](https://example.com/no-such-study).`;

/** What the stand-in writes for a stage of a brain preset. Undefined for any other request. */
export function stageReply(request: string, terse: boolean): string | undefined {
  const asks = (task: string) => request.includes(task);
  if (asks(TASKS.draft))
    return terse
      ? "No. Not today, and not without a coat."
      : "You should go, and it will be warm if the sun comes out.";
  if (asks(TASKS.critique)) return "None of this rests on anything but a script.";
  if (asks(TASKS.followUp)) return NOTHING_MORE;
  if (asks(TASKS.plan)) return "weather in Lisbon today";
  if (asks(TASKS.read)) return "1";
  if (asks(TASKS.report)) return REPORT;
  return asks(TASKS.merge) ? merged(request) : undefined;
}
