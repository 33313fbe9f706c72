import Link from "next/link";
import { Row, Rows } from "@/components/account/rows";
import { Badge } from "@/components/ui/badge";
import { Section } from "@/components/ui/section";
import type { TokenPrice } from "@/engine/model/slot";

interface Priced {
  name: string;
  model: string;
  price: TokenPrice | null;
  byHand: boolean;
}

export function PriceList({ prices }: { prices: Priced[] }) {
  if (prices.length === 0) return null;
  const description = (
    <>
      For a million tokens. Set your own on a slot, under{" "}
      <Link href="/account/models" className="text-primary underline underline-offset-2">
        Models
      </Link>
      .
    </>
  );
  return (
    <Section title="Prices" description={description}>
      <Rows>
        {prices.map(({ name, model, price, byHand }) => (
          <Row
            key={name}
            title={name}
            detail={price ? `${model}: $${price.input} in, $${price.output} out` : model}
          >
            <Badge variant={price ? "default" : "warning"}>
              {!price ? "Price unknown" : byHand ? "Set by hand" : "Price table"}
            </Badge>
          </Row>
        ))}
      </Rows>
    </Section>
  );
}
