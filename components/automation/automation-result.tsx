"use client";

import { Prose } from "@/components/chat/markdown/prose";
import { Card } from "@/components/ui/card";
import { CopyButton } from "@/components/ui/copy-button";
import { Section } from "@/components/ui/section";

export function AutomationResult({ text }: { text: string }) {
  return (
    <Section title="Result" action={<CopyButton text={text} label="Copy the result" />}>
      <Card>
        <Prose text={text} streaming={false} />
      </Card>
    </Section>
  );
}
