"use client";

import { useTransition } from "react";
import { signInWithCode, startAgain } from "@/app/(auth)/actions";
import { useAction } from "@/components/browser/use-action";
import { Button } from "@/components/ui/button";
import { ActionForm } from "./action-form";
import { CodeField } from "./fields";

export function CodeForm() {
  const [pending, start] = useTransition();
  const { run } = useAction();
  return (
    <>
      <ActionForm verb="Sign in" send={({ code = "" }) => signInWithCode({ code })}>
        {() => <CodeField />}
      </ActionForm>
      <Button variant="ghost" pending={pending} onClick={() => start(() => run(startAgain()))}>
        Start again
      </Button>
    </>
  );
}
