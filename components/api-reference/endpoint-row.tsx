import { Badge } from "@/components/ui/badge";
import { Disclosure } from "@/components/ui/disclosure";
import type { Endpoint } from "./document";
import { EndpointDetails } from "./endpoint-details";
import { WithCode } from "./with-code";

export function EndpointRow({ endpoint }: { endpoint: Endpoint }) {
  const { method, path, summary, security } = endpoint;
  return (
    <li>
      <Disclosure
        className="px-4 py-3"
        summary={
          <span className="wrap-anywhere min-w-0 flex-1">
            <span className="flex flex-wrap items-center gap-x-2 text-foreground">
              <code className="text-[0.8125rem]">
                <b className="font-semibold">{method}</b> {path}
              </code>
              {endpoint["x-owner-only"] && <Badge>Owner only</Badge>}
              {security && <Badge>Public</Badge>}
            </span>
            <WithCode text={summary} />
          </span>
        }
      >
        <EndpointDetails endpoint={endpoint} />
      </Disclosure>
    </li>
  );
}
