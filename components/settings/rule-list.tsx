"use client";

import { ShieldCheck } from "lucide-react";
import { useRouter } from "next/navigation";
import { revokeRuleAction } from "@/app/(app)/account/agent/actions";
import { useAction } from "@/components/browser/use-action";
import { ExactText } from "@/components/chat/messages/exact-text";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { inWords } from "@/components/ui/facts";

interface Rule {
  id: string;
  tool: string;
  target: string;
}

export function RuleList({ rules }: { rules: Rule[] }) {
  return (
    <Card className="p-0">
      {rules.length === 0 ? (
        <EmptyState
          icon={ShieldCheck}
          title="The agent asks every time"
          description="Choose “Always allow” on an approval, and the rule appears here."
        />
      ) : (
        <ul className="divide-y">
          {rules.map((rule) => (
            <RuleRow key={rule.id} {...rule} />
          ))}
        </ul>
      )}
    </Card>
  );
}

function RuleRow({ id, tool, target }: Rule) {
  const router = useRouter();
  const { pending, run } = useAction();
  return (
    <li className="flex items-center gap-3 px-4 py-3">
      <div className="min-w-0 flex-1">
        <p className="wrap-anywhere font-mono text-sm">
          <ExactText>{target}</ExactText>
        </p>
        <p className="text-muted-foreground text-sm">{inWords(tool)}</p>
      </div>
      <Button
        variant="outline"
        size="sm"
        aria-label={`Revoke ${target}`}
        pending={pending}
        onClick={() => run(revokeRuleAction({ id }), () => router.refresh())}
      >
        Revoke
      </Button>
    </li>
  );
}
