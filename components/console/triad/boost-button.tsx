"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { useAction } from "@/components/browser/use-action";
import { useHydrated } from "@/components/browser/use-hydrated";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import { Sheet } from "@/components/ui/sheet";
import { toast } from "@/components/ui/toast";
import type { ActionResult } from "@/engine/errors";

type Boosted = { name: string; before: number; after: number };

export type BoostAction = (boost: { dimension: string; amount: number }) => Promise<ActionResult<Boosted>>;

const AMOUNTS = [0.5, 0.25, 0.1, 0.05, -0.05, -0.1, -0.25, -0.5];

export function BoostButton({ names, boost }: { names: readonly string[]; boost: BoostAction }) {
  const router = useRouter();
  const hydrated = useHydrated();
  const [open, setOpen] = useState(false);
  const { pending, run } = useAction();

  function done({ name, before, after }: Boosted) {
    setOpen(false);
    toast(`${name} went from ${before.toFixed(2)} to ${after.toFixed(2)}.`);
    router.refresh();
  }
  function submit(form: FormData) {
    run(boost({ dimension: String(form.get("dimension")), amount: Number(form.get("amount")) }), done);
  }

  return (
    <>
      <Button variant="outline" size="sm" disabled={!hydrated} onClick={() => setOpen(true)}>
        Boost
      </Button>
      <Sheet
        open={open}
        onOpenChange={setOpen}
        title="Boost a dimension"
        description="Half of a boost wears off in six hours. It loosens no approval and no budget."
      >
        <form
          className="flex flex-col gap-4"
          onSubmit={(event) => {
            event.preventDefault();
            submit(new FormData(event.currentTarget));
          }}
        >
          <Field label="Dimension">
            <Select name="dimension">
              {names.map((name) => (
                <option key={name}>{name}</option>
              ))}
            </Select>
          </Field>
          <Field label="Amount">
            <Select name="amount" defaultValue={0.1}>
              {AMOUNTS.map((amount) => (
                <option key={amount} value={amount}>
                  {amount > 0 ? "Raise" : "Lower"} by {Math.abs(amount)}
                </option>
              ))}
            </Select>
          </Field>
          <Button type="submit" pending={pending}>
            Apply
          </Button>
        </form>
      </Sheet>
    </>
  );
}
