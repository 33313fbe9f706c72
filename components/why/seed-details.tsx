import { SeedShare } from "@/components/console/memory/seed-share";
import { SEED_CHECKS } from "@/engine/seeds/checks";
import type { Seeding } from "@/engine/seeds/seeding";
import type { SeedsOfAnswer } from "@/engine/seeds/seeds-of-answer";
import { counted } from "./format";
import { Pane } from "./panes";

/** The answer holds only the seeds' numbers. `told` has their words, as they read now. */
export function SeedDetails({ seeding, told }: { seeding: Seeding; told: SeedsOfAnswer["told"] }) {
  return (
    <Pane title="Memory seeds, by their share (attribution)">
      <ul className="flex flex-col gap-3">
        {seeding.injected.map(({ index, share, lines }) => {
          const now = told.find((seed) => seed.index === index);
          const gone = lines.length - (now?.lines.length ?? 0);
          return (
            <SeedShare key={index} seed={{ index, share, label: now?.label }}>
              <div className="wrap-anywhere text-muted-foreground">
                {now?.lines.map(({ id, text }) => (
                  <p key={id} dir="auto">
                    {text}
                  </p>
                ))}
                {lines.length === 0 && (
                  <p className="italic">Its part of the room was too small for a line.</p>
                )}
                {gone > 0 && <p className="italic">{counted(gone, "line")} that the seed no longer holds.</p>}
              </div>
            </SeedShare>
          );
        })}
        {seeding.refused.map(({ index, failed }) => (
          <li key={index} className="text-warning">
            Seed {index} was left out.{" "}
            {failed.map((check) => `${SEED_CHECKS[check].failure} (${check})`).join(" ")}
          </li>
        ))}
        {seeding.interference.map(({ seeds, nodes }) => (
          <li key={seeds.join()} className="text-muted-foreground">
            Seeds {seeds.join(" and ")} pulled against each other on {counted(nodes.length, "node")}.
          </li>
        ))}
      </ul>
    </Pane>
  );
}
