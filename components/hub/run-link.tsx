import { Columns3 } from "lucide-react";
import Link from "next/link";
import { Button } from "@/components/ui/button";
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
