"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { updateMemberAction } from "@/app/(app)/account/admin/actions";
import { callAction } from "@/components/browser/call-action";
import { SettingField } from "@/components/settings/setting-control";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Section } from "@/components/ui/section";
import { toast } from "@/components/ui/toast";
import type { MemberDetails } from "@/engine/members/views";
import type { SettingName, SettingView } from "@/engine/settings/registry";
import { withListed } from "@/engine/settings/with-listed";

interface Term {
  term: keyof MemberDetails["inForce"];
  label: string;
}

/** By the setting that holds for all members. */
const TERMS: Partial<Record<SettingName, Term>> = {
  memberMonthlyUsd: { term: "monthlyUsd", label: "Monthly budget" },
  memberUnpricedTokens: { term: "unpricedTokens", label: "Tokens of unknown price" },
  barredSlots: { term: "barredSlots", label: "Closed slots" },
  barredTools: { term: "barredTools", label: "Closed tools" },
};

function TermControl({
  member: drawn,
  rule,
  term,
  label,
}: Term & { member: MemberDetails; rule: SettingView }) {
  const router = useRouter();
  const [saved, setSaved] = useState<{ member: MemberDetails; over: MemberDetails }>();
  const [error, refuse] = useState<string>();
  const member = saved?.over === drawn ? saved.member : drawn;
  const value = member.inForce[term];
  const isOwn = term in member.terms;

  async function save(next: SettingView["value"]) {
    refuse(undefined);
    if (next === value) return true;
    const result = await callAction(updateMemberAction({ id: member.id, [term]: next }));
    if (result.ok) {
      setSaved({ member: result.data, over: drawn });
      toast("Saved");
      router.refresh();
    } else refuse(result.error.message);
    return result.ok;
  }
  const setListed = (item: string, listed: boolean) => void save(withListed(value, item, listed));
  const help = isOwn ? "Set for this member alone." : "As for all members.";
  return (
    <div>
      <SettingField setting={{ ...rule, label, help }} state={{ value, save, setListed, error, refuse }} />
      {isOwn && (
        <Button
          variant="link"
          size="sm"
          className="px-0"
          aria-label={`Follow the rule for all: ${label}`}
          onClick={() => save(null)}
        >
          Follow the rule for all
        </Button>
      )}
    </div>
  );
}

export function MemberTerms({ member, rules }: { member: MemberDetails; rules: SettingView[] }) {
  return (
    <Section title="Terms" description="A change is saved at once, and holds for a turn that is running.">
      <Card className="divide-y p-0 *:p-4">
        {rules.map((rule) => {
          const term = TERMS[rule.name];
          return term && <TermControl key={rule.name} {...{ member, rule, ...term }} />;
        })}
      </Card>
    </Section>
  );
}
