import { Section } from "@/components/ui/section";
import { ARMS_OFF } from "@/engine/bandit/choose-for-turn";
import type { BanditView } from "@/engine/bandit/view";
import type { SettingView } from "@/engine/settings/registry";
import { ArmList } from "./arm-list";

const WORDS = {
  model: {
    title: "Models",
    description: "With two or more, choose Auto under the message box, and the bandit picks among them.",
  },
  tool: {
    title: "Tools",
    description: "When the agent searches for a tool, those that have worked come first.",
  },
  ptca_route: {
    title: "Routes through the tensor (PTCA)",
    description: "One is picked for each answer. It shapes the tensor, not the words.",
  },
  pcna_route: {
    title: "Routes around the ring (PCNA)",
    description: "One is picked for each answer. It decides which nodes are neighbours.",
  },
};

export function Domains({ domains, settings }: { domains: BanditView["domains"]; settings: SettingView[] }) {
  return domains.map(({ domain, arms }) => {
    const armsOff = settings.find(({ name }) => name === ARMS_OFF[domain]);
    return (
      <Section key={domain} {...WORDS[domain]}>
        {armsOff && <ArmList arms={arms} armsOff={armsOff} />}
      </Section>
    );
  });
}
