import { useActionState } from "react";
import { callAction } from "@/components/browser/call-action";
import type { ActionResult } from "@/engine/errors";

export type Fields = Partial<Record<string, string>>;

interface FormState<Data> {
  /** What was typed. React empties a form after its action, so fields take these as their defaults. */
  fields: Fields;
  data?: Data;
  error?: string;
}

/** For `<form action>`, which holds a submit until the page is live and never puts a password in the address. */
export function useActionForm<Data>(
  send: (fields: Fields) => Promise<ActionResult<Data>>,
  onDone?: () => void,
) {
  const [state, action, pending] = useActionState<FormState<Data>, FormData>(
    async (_, form) => {
      const fields = Object.fromEntries(form) as Fields;
      const result = await callAction(send(fields));
      if (!result.ok) return { fields, error: result.error.message };
      onDone?.();
      return { fields: {}, data: result.data };
    },
    { fields: {} },
  );
  return { ...state, action, pending };
}
