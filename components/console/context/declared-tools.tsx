import { Rows } from "@/components/account/rows";
import { Disclosure } from "@/components/ui/disclosure";

export function DeclaredTools({ tools }: { tools: { name: string; description: string }[] }) {
  return (
    <Rows>
      {tools.map(({ name, description }) => (
        <li key={name}>
          <Disclosure
            className="px-4"
            summary={<span className="wrap-anywhere min-w-0 flex-1 font-mono text-foreground">{name}</span>}
          >
            <p className="wrap-anywhere px-4 pb-3 text-muted-foreground text-sm">{description}</p>
          </Disclosure>
        </li>
      ))}
    </Rows>
  );
}
