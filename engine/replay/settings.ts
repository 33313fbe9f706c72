import { AppError } from "@/engine/errors";
import { SETTINGS, type SettingName, type Settings, type SettingView } from "@/engine/settings/registry";

/** Limits, which a replay may lower and never raise. Those on spending it cannot touch at all. */
const LIMITS = ["toolRounds", "answerTokens", "silenceSeconds"] as const;

const OTHERS: readonly SettingName[] = [
  "instructions",
  "persona",
  "traits",
  "skills",
  "skillTokens",
  "workspaceWrites",
  "protectedTools",
  "fallbackSlots",
  "utilitySlot",
  "bandit",
  "banditExploration",
  "banditEpsilon",
  "banditColdStart",
  "modelArmsOff",
  "recall",
  "recallTokens",
  "memoryInjection",
  "seedTokens",
];

const PAGES: readonly unknown[] = ["edcmDirectives", "psi", "omega"];

const isLimit = (name: SettingName) => LIMITS.some((limit) => limit === name);

/** Whether it can change an answer whose tools are answered from the record. */
const bearsOnReplay = (name: SettingName) =>
  isLimit(name) || OTHERS.includes(name) || PAGES.includes(SETTINGS[name].page);

/** The controls for a replay. A limit's range ends at the user's own. */
export function replaySettings(views: readonly SettingView[]): SettingView[] {
  return views
    .filter(({ name }) => bearsOnReplay(name))
    .map((view) =>
      view.kind === "number" && isLimit(view.name) ? { ...view, max: Number(view.value) } : view,
    );
}

export function settingsForReplay(own: Settings, changes: Partial<Settings>): Settings {
  for (const name of Object.keys(changes) as SettingName[]) {
    if (!bearsOnReplay(name))
      throw new AppError("invalid", `${name}: a replay cannot change "${SETTINGS[name].label}".`);
  }
  for (const name of LIMITS) {
    if ((changes[name] ?? 0) > own[name])
      throw new AppError("invalid", `${name}: a replay cannot raise a limit, and yours is ${own[name]}.`);
  }
  return { ...own, ...changes };
}
