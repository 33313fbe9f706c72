import type { DynamicToolUIPart } from "ai";
import { Columns3 } from "lucide-react";
import Link from "next/link";
import { Button } from "@/components/ui/button";
import { HUB_RUN } from "@/engine/hub/tool-name";
import { runPage } from "./addresses";

/** Under an answer that was taken from the hub. */
export function RunLink({ id }: { id: string }) {
  return (
    <Button asChild variant="ghost" size="sm" className="gap-1.5 font-normal text-xs [&_svg]:size-4">
      <Link href={runPage(id)} prefetch={false}>
        <Columns3 aria-hidden />
        All answers
      </Link>
    </Button>
  );
}

/** Under the agent's call of the hub, whose result names the run's page. */
export function CalledRunLink({ call }: { call: DynamicToolUIPart }) {
  const id =
    call.toolName === HUB_RUN && /\/hub\/([\da-f-]{36})/.exec(String(call.output ?? call.errorText))?.[1];
  return (
    id && (
      <div className="-mt-2 ml-3">
        <RunLink id={id} />
      </div>
    )
  );
}
