import { MessageCircle, Search, SunMoon } from "lucide-react";
import { useRouter } from "next/navigation";
import { useEffect, useState } from "react";
import { engageStopAction } from "@/app/(app)/actions";
import { callAction } from "@/components/browser/call-action";
import { useFetched } from "@/components/browser/use-fetched";
import { useEmergencyStop } from "@/components/shell/emergency-stop";
import { applyTheme } from "@/components/theme/apply-theme";
import { THEMES } from "@/components/theme/theme";
import { toast } from "@/components/ui/toast";
import type { SettingView } from "@/engine/settings/registry";
import type { ConversationSummary } from "@/engine/turn/chat-message";
import type { Choice, ChoiceGroup } from "./choice";
import { type Audience, EMERGENCY_STOP, NEW_THINGS, pagesFor, settingsFor } from "./destinations";
import { rank } from "./rank";

const PAUSE_MS = 120;
const RECENT = 4;

function useCommands(): Choice[] {
  const router = useRouter();
  const { stopped, refresh } = useEmergencyStop();
  const themes = Object.entries(THEMES).map(([theme, name]) => ({
    title: `Theme: ${name}`,
    keywords: "mode appearance colours",
    Icon: SunMoon,
    run() {
      applyTheme(theme);
      router.refresh();
    },
  }));
  const stop = {
    ...EMERGENCY_STOP,
    async run() {
      const result = await callAction(engageStopAction());
      if (result.ok) await refresh();
      else toast.error(result.error.message);
    },
  };
  return [...NEW_THINGS, ...themes, ...(stopped ? [] : [stop])];
}

/** Those found for the last pause in typing. They stay up until the next have come. */
function useFoundConversations(typed: string) {
  const [asked, setAsked] = useState(typed);
  useEffect(() => {
    const timer = setTimeout(() => setAsked(typed), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);

  const query = new URLSearchParams({ limit: "20", ...(asked && { title: asked }) });
  const { data, error } = useFetched<{ conversations: ConversationSummary[] }>(`/api/chat?${query}`, null);
  const [kept, setKept] = useState(data);
  if (data && data !== kept) setKept(data);

  const conversations = (kept?.conversations ?? []).map(({ id, title }) => ({
    title,
    Icon: MessageCircle,
    href: `/c/${id}`,
  }));
  return { conversations, error, isCurrent: asked === typed && Boolean(data ?? error) };
}

/** What the palette offers for the typed words. It is `settled` once the server has had its say. */
export function useChoices(audience: Audience, typed: string) {
  const commands = useCommands();
  const { conversations, error, isCurrent } = useFoundConversations(typed);
  const settings = useFetched<{ settings: SettingView[] }>("/api/settings", null);
  const pages = { name: "Pages", choices: pagesFor(audience) };

  const searchEverything = {
    title: `Search all messages for “${typed}”`,
    Icon: Search,
    href: `/search?${new URLSearchParams({ q: typed })}`,
  };
  const groups: ChoiceGroup[] = typed
    ? [
        ...rank(
          [
            pages,
            { name: "Commands", choices: commands },
            { name: "Settings", choices: settingsFor(audience, settings.data?.settings ?? []) },
            { name: "Conversations", choices: conversations },
          ],
          typed,
        ),
        { name: "Search", choices: [searchEverything] },
      ]
    : [
        { name: "Start", choices: commands.slice(0, 1) },
        { name: "Recent conversations", choices: conversations.slice(0, RECENT) },
        pages,
        { name: "Commands", choices: commands.slice(1) },
      ];
  return {
    groups: groups.filter(({ choices }) => choices.length > 0),
    settled: isCurrent && Boolean(settings.data ?? settings.error),
    problem: (error ?? settings.error)?.message,
  };
}
