import { CopyButton } from "@/components/ui/copy-button";
import { Section } from "@/components/ui/section";
import { Rows } from "./rows";

export function HttpsSteps({ port, isLocal }: { port: number; isLocal: boolean }) {
  const ways = [
    {
      title: "With Tailscale",
      detail: "Only your own devices reach it. Install Tailscale on the phone too.",
      command: `tailscale serve --bg ${port}`,
    },
    {
      title: "With a domain of yours",
      detail: "Point it at the machine, and open ports 80 and 443. Caddy gets the certificate.",
      command: `caddy reverse-proxy --from a0p.example.com --to 127.0.0.1:${port}`,
    },
  ];
  return (
    <Section
      title="Give a0p an HTTPS address"
      description="Run one of these on its machine. Then open this page at the new address, or set AUTH_URL to it and restart a0p."
    >
      <Rows>
        {ways.map(({ title, detail, command }) => (
          <li key={title} className="px-4 py-3">
            <p className="font-medium text-[0.9375rem]">{title}</p>
            <p className="text-muted-foreground text-sm">{detail}</p>
            <p className="mt-2 flex items-center gap-1 rounded-xl bg-muted pl-3">
              <code className="wrap-anywhere min-w-0 flex-1 py-2 text-[0.8125rem]">{command}</code>
              <CopyButton text={command} label={`Copy the command: ${title}`} />
            </p>
          </li>
        ))}
      </Rows>
      {isLocal && (
        <p className="px-1 text-muted-foreground text-sm">
          For a quick try on a network that you trust, start a0p with <code>HOST=0.0.0.0</code>. It then
          prints a code for plain HTTP.
        </p>
      )}
    </Section>
  );
}
