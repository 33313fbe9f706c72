import { rounded } from "@/engine/numbers";
import { auditory, memory, visual } from "./projections";
import { ASKING_RISK, type RhythmBreak, riskAt } from "./risk";
import { SIGNALS } from "./signals";
import { knowsRhythm, type SubCore } from "./subcore";

/** The SubCore as people and programs see it. */
export function viewSubCore(
  core: SubCore,
  lastBreak: RhythmBreak | undefined,
  now: number,
  enabled: boolean,
) {
  const risk = riskAt(lastBreak, now);
  return {
    enabled,
    heartbeat: core.beat,
    knowsRhythm: knowsRhythm(core),
    seeds: SIGNALS.map(({ prime, name, watched = false }, index) => {
      const { sourceAffinity = [], lastWriteHeartbeat = null } = core.seeds[index] ?? {};
      return { index, prime, name, watched, sourceAffinity, lastWriteHeartbeat };
    }),
    auditory: auditory(core),
    visual: visual(core),
    memory: memory(core),
    risk: { score: rounded(risk), asking: enabled && risk >= ASKING_RISK },
    lastBreak: lastBreak ?? null,
    phone: core.phone ?? null,
  };
}

export type SubCoreView = ReturnType<typeof viewSubCore>;
