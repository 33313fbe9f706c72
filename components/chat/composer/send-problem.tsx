import Link from "next/link";
import { Alert } from "@/components/ui/alert";
import type { ErrorBody, ErrorCode } from "@/engine/errors";

const REMEDIES: Partial<Record<ErrorCode, { href: string; label: string }>> = {
  unauthenticated: { href: "/sign-in", label: "Sign in" },
  not_configured: { href: "/account/models", label: "Open Models" },
};

export function SendProblem({ error }: { error: ErrorBody | undefined }) {
  if (!error) return null;
  const remedy = REMEDIES[error.code];
  return (
    <Alert variant="destructive" className="mb-2">
      {error.code === "unauthenticated" ? "You are signed out. What you wrote is kept." : error.message}{" "}
      {remedy && (
        <Link href={remedy.href} className="font-medium underline underline-offset-2">
          {remedy.label}
        </Link>
      )}
    </Alert>
  );
}
