"use client";

import { useRouter } from "next/navigation";
import { signDeviceOutAction, signOthersOutAction } from "@/app/(app)/account/actions";
import { useAction } from "@/components/browser/use-action";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/section";
import { Moment } from "@/components/why/moment";
import { Row, Rows } from "./rows";

export function Devices({
  devices,
}: {
  devices: { id: string; name: string; usedAt: Date; current: boolean }[];
}) {
  const { refresh } = useRouter();
  const { pending, run } = useAction();
  const others = devices.some(({ current }) => !current) && (
    <Button
      variant="secondary"
      size="sm"
      disabled={pending}
      onClick={() => run(signOthersOutAction(), refresh)}
    >
      Sign out all others
    </Button>
  );
  return (
    <Section title="Signed-in devices" action={others}>
      <Rows>
        {devices.map(({ id, name, usedAt, current }) => (
          <Row
            key={id}
            title={name}
            detail={
              !current && (
                <>
                  Last used <Moment at={usedAt.toISOString()} />
                </>
              )
            }
          >
            {current ? (
              <Badge variant="success">This one</Badge>
            ) : (
              <Button
                variant="outline"
                size="sm"
                aria-label={`Sign out ${name}`}
                disabled={pending}
                onClick={() => run(signDeviceOutAction({ id }), refresh)}
              >
                Sign out
              </Button>
            )}
          </Row>
        ))}
      </Rows>
    </Section>
  );
}
