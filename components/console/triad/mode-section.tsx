import { Section } from "@/components/ui/section";
import type { SettingView } from "@/engine/settings/registry";
import { ModePicker } from "./mode-picker";

interface ModeSectionProps {
  settings: readonly SettingView[];
  name: "psiMode" | "omegaMode";
  description: string;
  effects: Record<string, string>;
}

export function ModeSection({ settings, name, description, effects }: ModeSectionProps) {
  const setting = settings.find((each) => each.name === name);
  if (setting?.kind !== "choice") return null;
  return (
    <Section title="Mode" description={description}>
      <ModePicker setting={setting} effects={effects} />
    </Section>
  );
}
