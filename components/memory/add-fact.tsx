"use client";

import { Plus } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { FactSheet } from "./fact-sheet";

export function AddFact() {
  const router = useRouter();
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button variant="outline" size="sm" onClick={() => setOpen(true)}>
        <Plus aria-hidden />
        Add a fact
      </Button>
      {open && <FactSheet onSaved={router.refresh} onClose={() => setOpen(false)} />}
    </>
  );
}
