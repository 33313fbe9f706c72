import { Sparkline } from "@/components/console/charts/sparkline";
import { Stats } from "@/components/console/charts/stats";
import { Section } from "@/components/ui/section";
import { CHECK_NAMES, SEED_CHECKS } from "@/engine/seeds/checks";
import type { SeedsView } from "@/engine/seeds/view";

export function SentinelAudit({ view: { seeds, passRates } }: { view: SeedsView }) {
  const stats = CHECK_NAMES.map((check) => {
    const label = `${SEED_CHECKS[check].name} (${check})`;
    const total = (outcome: "passed" | "failed") =>
      seeds.reduce((sum, { tallies }) => sum + tallies[check][outcome], 0);
    const [passed, all] = [total("passed"), total("passed") + total("failed")];
    if (all === 0) return { label, value: "–", detail: "Nothing checked yet" };
    return {
      label,
      value: `${Math.floor((100 * passed) / all)}%`,
      detail: (
        <>
          <Sparkline
            values={passRates[check]}
            max={1}
            label={`${label}: the pass rate in the latest answers`}
          />
          {passed} of {all} passed
        </>
      ),
    };
  });
  return (
    <Section
      title="Checks (sentinels)"
      description="A seed that fails one of the five is left out of that answer."
    >
      <Stats stats={stats} />
    </Section>
  );
}
