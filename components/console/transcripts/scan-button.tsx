"use client";

import { useRouter } from "next/navigation";
import { scanSourceAction } from "@/app/(app)/console/transcripts/actions";
import { useAction } from "@/components/browser/use-action";
import { Button, type ButtonProps } from "@/components/ui/button";
import { sourcePage } from "./addresses";

interface ScanButtonProps extends Pick<ButtonProps, "variant" | "aria-label"> {
  slug: string;
  label: string;
  /** It is not on the source's page, and goes there. */
  opens?: boolean;
}

export function ScanButton({ slug, label, opens, ...props }: ScanButtonProps) {
  const router = useRouter();
  const { pending, run } = useAction();
  const follow = () => (opens ? router.push(sourcePage(slug)) : router.refresh());
  return (
    <Button
      size="sm"
      className="shrink-0"
      pending={pending}
      onClick={() => run(scanSourceAction({ slug }), follow)}
      {...props}
    >
      {label}
    </Button>
  );
}
