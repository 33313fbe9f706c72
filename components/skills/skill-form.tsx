"use client";

import { useRouter } from "next/navigation";
import { type SubmitEvent, useState } from "react";
import { createSkillAction, reviseSkillAction } from "@/app/(app)/account/skills/actions";
import { callAction } from "@/components/browser/call-action";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Switch } from "@/components/ui/switch";
import { Textarea } from "@/components/ui/textarea";
import { toast } from "@/components/ui/toast";
import { SKILL_LIMITS } from "@/engine/skills/skill";
import type { Triggers } from "@/engine/skills/triggers";
import type { VersionRef } from "@/engine/skills/views";
import { skillPage } from "./addresses";

type Revised = VersionRef & Triggers & { description: string; instructions: string };

const linesOf = (text: string) => text.split("\n").filter((line) => line.trim());

/** Writes a new skill, or with `from` a new version. */
export function SkillForm({ from }: { from?: Revised }) {
  const router = useRouter();
  const [typed, setTyped] = useState({
    name: "",
    description: from?.description ?? "",
    instructions: from?.instructions ?? "",
    keywords: from?.keywords.join("\n") ?? "",
    domains: from?.domains.join("\n") ?? "",
  });
  const [meaning, setMeaning] = useState(from?.meaning ?? true);
  const [error, setError] = useState<string>();
  const [pending, setPending] = useState(false);

  const bound = (key: keyof typeof typed) => ({
    value: typed[key],
    dir: "auto",
    onChange: ({ target }: { target: { value: string } }) => setTyped({ ...typed, [key]: target.value }),
  });

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    setPending(true);
    const text = { ...typed, keywords: linesOf(typed.keywords), domains: linesOf(typed.domains), meaning };
    const result = await callAction(
      from ? reviseSkillAction({ ...text, id: from.id, version: from.version }) : createSkillAction(text),
    );
    if (!result.ok) {
      setPending(false);
      return setError(result.error.message);
    }
    const { id, version } = result.data;
    if (result.data.result === "unchanged") toast(`That is the same as version ${version}.`);
    router.push(skillPage(id, version));
  }

  return (
    <form onSubmit={submit} className="flex flex-col gap-5">
      {!from && (
        <Field
          label="Name"
          help="Start a message with /name to call it. It is kept in lower case, with hyphens."
        >
          <Input
            required
            maxLength={SKILL_LIMITS.nameChars}
            autoComplete="off"
            autoCapitalize="none"
            {...bound("name")}
          />
        </Field>
      )}
      <Field label="Description" help="What it does and when to use it, in the words that you would ask in.">
        <Textarea
          required
          maxLength={SKILL_LIMITS.descriptionChars}
          className="min-h-20"
          {...bound("description")}
        />
      </Field>
      <Field label="Instructions" help="The steps, in Markdown.">
        <Textarea required className="max-h-[60dvh] min-h-48" {...bound("instructions")} />
      </Field>
      <Field inline label="Use it when a message fits the description">
        <Switch checked={meaning} onCheckedChange={setMeaning} />
      </Field>
      <Field label="Keywords" help="One word or phrase a line. A message that holds one gets this skill.">
        <Textarea {...bound("keywords")} />
      </Field>
      <Field
        label="Domains"
        help="One a line: a web site (github.com), a file ending (.csv) or a project’s name."
      >
        <Textarea autoCapitalize="none" {...bound("domains")} />
      </Field>
      {error && <Alert variant="destructive">{error}</Alert>}
      <Button type="submit" pending={pending}>
        Save and review
      </Button>
    </form>
  );
}
