import { Disclosure } from "@/components/ui/disclosure";
import { Moment } from "@/components/why/moment";
import type { IncidentView } from "@/engine/surfaces/views";
import { counted } from "@/engine/text/counted";

export function Incidents({ incidents }: { incidents: IncidentView[] }) {
  const total = incidents.reduce((sum, { count }) => sum + count, 0);
  if (total === 0) return null;
  return (
    <Disclosure summary={`${counted(total, "thing")} passed over`} className="-my-1.5">
      <ul className="wrap-anywhere my-1 space-y-2 border-l pl-3 text-sm">
        {incidents.map(({ kind, text, count, at, detail }) => (
          <li key={kind}>
            {text}
            <span className="block text-muted-foreground">
              {count > 1 && `${counted(count, "time")}, last `}
              <Moment at={at} />
              {detail && ` · ${detail}`}
            </span>
          </li>
        ))}
      </ul>
    </Disclosure>
  );
}
