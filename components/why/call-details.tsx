import { Check, X } from "lucide-react";
import { ExactText } from "@/components/chat/messages/exact-text";
import { Badge } from "@/components/ui/badge";
import { Facts, inWords } from "@/components/ui/facts";
import { Scrollable } from "@/components/ui/scrollable";
import type { StepOf } from "@/engine/why/timeline";
import { describeApproval, sentinelLabel } from "./describe-step";
import { Moment } from "./moment";
import { Pane, Panes } from "./panes";

export function CallDetails({
  step: { tool, input, output, sentinels, approval },
}: {
  step: StepOf<"tool">;
}) {
  return (
    <Panes>
      <Pane title="Safety checks (sentinels), in their order">
        {sentinels.length === 0 && <p>The call did not reach them.</p>}
        <ol className="flex flex-wrap gap-1.5">
          {sentinels.map(({ sentinel, passed }) => (
            <li key={sentinel}>
              <Badge variant={passed ? "success" : "destructive"} className="[&_svg]:size-3">
                {passed ? <Check aria-hidden /> : <X aria-hidden />}
                {sentinelLabel(sentinel)}
                <span className="sr-only">{passed ? " passed" : " failed"}</span>
              </Badge>
            </li>
          ))}
        </ol>
      </Pane>
      {approval && (
        <Pane title="Approval">
          <p className="wrap-anywhere text-muted-foreground">{approval.reason}</p>
          {approval.askedAt && (
            <p className="mt-1.5">
              Asked <Moment toTheSecond at={approval.askedAt} />
            </p>
          )}
          <p>
            {describeApproval(approval).replace(/^./, (letter) => letter.toUpperCase())}
            {approval.decidedAt && (
              <>
                , <Moment toTheSecond at={approval.decidedAt} />
              </>
            )}
          </p>
        </Pane>
      )}
      <Pane title={`Arguments of “${inWords(tool)}”`}>
        <Scrollable className="max-h-60">
          <Facts value={input} text={ExactText} />
        </Scrollable>
      </Pane>
      {output !== undefined && (
        <Pane title="What the model was told">
          <Scrollable className="max-h-60">
            <Facts value={output} />
          </Scrollable>
        </Pane>
      )}
    </Panes>
  );
}
