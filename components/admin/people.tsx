import { Search } from "lucide-react";
import Form from "next/form";
import Link from "next/link";
import { Day } from "@/components/account/day";
import { LinkRow } from "@/components/account/link-rows";
import { Rows } from "@/components/account/rows";
import { formatUsd } from "@/components/spend/format";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Input } from "@/components/ui/input";
import { Section } from "@/components/ui/section";
import { CATALOGUE } from "@/engine/billing/catalogue";
import type { Member } from "@/engine/members/views";
import { counted } from "@/engine/text/counted";

const PAGE = "/account/admin";

interface PeopleProps {
  users: Member[];
  next: string | null;
  total: number;
  query: { q?: string; suspended?: boolean; after?: string };
}

function Go({ to: { q, suspended, after }, children }: { to: PeopleProps["query"]; children: string }) {
  const query = { ...(q && { q }), ...(suspended && { suspended }), ...(after && { after }) };
  return (
    <Button asChild variant="secondary" size="sm">
      <Link href={{ pathname: PAGE, query }} prefetch={false}>
        {children}
      </Link>
    </Button>
  );
}

export function People({ users, next, total, query }: PeopleProps) {
  const { q, suspended, after } = query;
  const filter = <Go to={{ q, suspended: !suspended }}>{suspended ? "Show everybody" : "Show suspended"}</Go>;
  return (
    <Section title="People" description={`${counted(total, "account")}, newest first`} action={filter}>
      <Form action={PAGE} role="search" className="flex gap-2">
        {suspended && <input type="hidden" name="suspended" value="true" />}
        <Input
          key={q}
          name="q"
          type="search"
          aria-label="Part of an email"
          placeholder="Part of an email"
          autoCapitalize="none"
          maxLength={254}
          defaultValue={q}
        />
        <Button type="submit" variant="secondary" size="icon" aria-label="Search people">
          <Search />
        </Button>
      </Form>
      <Rows>
        {users.length === 0 && (
          <li>
            <EmptyState
              title="Nobody matches"
              description="Try a shorter part of the email, or show everybody."
            />
          </li>
        )}
        {users.map(({ id, email, role, createdAt, costUsd, suspended, plan }) => (
          <LinkRow
            key={id}
            href={role === "owner" ? "/account" : `${PAGE}/${id}`}
            title={email}
            detail={
              <>
                <Day date={new Date(createdAt)} /> · {formatUsd(costUsd)} this month
              </>
            }
          >
            {role === "owner" && <Badge>Owner</Badge>}
            {plan && <Badge>{CATALOGUE[plan].name}</Badge>}
            {suspended && <Badge variant="warning">Suspended</Badge>}
          </LinkRow>
        ))}
      </Rows>
      {(after || next) && (
        <nav aria-label="Pages of people" className="flex justify-center gap-2">
          {after && <Go to={{ q, suspended }}>Newest</Go>}
          {next && <Go to={{ q, suspended, after: next }}>Older</Go>}
        </nav>
      )}
    </Section>
  );
}
