import Link from "next/link";
import { Button } from "@/components/ui/button";

export function AuthLink({ href, children }: { href: string; children: string }) {
  return (
    <Button asChild variant="link" size="sm" className="-my-3">
      <Link href={href}>{children}</Link>
    </Button>
  );
}
