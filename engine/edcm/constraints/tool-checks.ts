import { type Found, lifted } from "./wording";

const BANS_TOOL =
  /\b(?:never|don'?t|do not|not|avoid|stop|without|no) (?:(?:use|using|call|calling) )?(?:the |any )?(?:([a-z]{2,20}(?:_[a-z]{2,20}){1,3})(?= tool| ?[.,!]| ?$)|(web search|search(?:ing)? (?:the web|online)|brows(?:e|ing))|(run(?:ning)? (?:any )?commands|shell)|tools)\b/i;
const ASKS_FOR_TOOL =
  /\b(?:search (?:the web|online|for)|look (?:it |this |that )?up|run|use (?:the |your |any )?(?:tools|[a-z]{2,20}_[a-z_]{2,40}))\b/i;

export function toolChecks(sentence: string): Found[] {
  const ban = BANS_TOOL.exec(sentence);
  if (!ban)
    return ASKS_FOR_TOOL.test(sentence)
      ? [{ ...lifted("tool"), once: !/\byou (?:can|may)\b/i.test(sentence) }]
      : [];
  const tool = ban[1]?.toLowerCase() ?? (ban[2] ? "web_search" : ban[3] ? "run_command" : "*");
  return [{ topic: "tool", check: { kind: "tool", tool } }];
}
