import { NotebookPen, Search } from "lucide-react";
import Link from "next/link";
import { Button } from "@/components/ui/button";

export function OtherMemory() {
  return (
    <div className="grid grid-cols-2 gap-3 sm:flex">
      <Button asChild variant="outline">
        <Link href="/account/memory">
          <NotebookPen aria-hidden /> Your facts
        </Link>
      </Button>
      <Button asChild variant="outline">
        <Link href="/search">
          <Search aria-hidden /> Search
        </Link>
      </Button>
    </div>
  );
}
