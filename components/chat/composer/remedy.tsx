import Link from "next/link";

const REMEDIES: Record<string, { href: string; label: string }> = {
  unauthenticated: { href: "/sign-in", label: "Sign in" },
  not_configured: { href: "/account/models", label: "Open Models" },
  auth_expired: { href: "/account/models", label: "Open Models" },
  payment_required: { href: "/pricing", label: "Open Plan" },
  over_budget: { href: "/account/spending", label: "Open Spending" },
};

/** A link to the page where an error with this code is put right, if there is one. */
export function Remedy({ code }: { code: string }) {
  const remedy = REMEDIES[code];
  return (
    remedy && (
      <>
        {" "}
        <Link href={remedy.href} className="whitespace-nowrap font-medium underline underline-offset-2">
          {remedy.label}
        </Link>
      </>
    )
  );
}
