import { Rows } from "@/components/account/rows";
import { ShareBar } from "@/components/spend/share-bar";
import { Badge } from "@/components/ui/badge";
import { Disclosure } from "@/components/ui/disclosure";
import type { Arm } from "@/engine/bandit/arm";

interface ListedTool {
  name: string;
  description: string;
  effect: string;
  available: boolean;
  parameters: { properties?: object; required?: string[] };
}

function argumentsOf({ properties = {}, required = [] }: ListedTool["parameters"]): string {
  const names = Object.keys(properties).map((name) =>
    required.includes(name) ? name : `${name} (optional)`,
  );
  return names.length > 0 ? `It takes: ${names.join(", ")}.` : "It takes no arguments.";
}

/** Most used first. */
export function ToolList({ tools, arms }: { tools: ListedTool[]; arms: Arm[] }) {
  const usesOf = (tool: ListedTool) => arms.find(({ name }) => name === tool.name)?.pulls ?? 0;
  const most = Math.max(1, ...tools.map(usesOf));
  return (
    <Rows>
      {tools
        .toSorted((a, b) => usesOf(b) - usesOf(a))
        .map((tool) => (
          <li key={tool.name}>
            <Disclosure
              className="px-4 py-2.5"
              summary={
                <span className="flex min-w-0 flex-1 flex-wrap items-center gap-2">
                  <span className="wrap-anywhere mr-auto font-mono text-foreground">{tool.name}</span>
                  {usesOf(tool) > 0 && (
                    <span className="text-xs tabular-nums">
                      {usesOf(tool)} {usesOf(tool) === 1 ? "answer" : "answers"}
                    </span>
                  )}
                  {tool.available ? (
                    <Badge>{tool.effect === "read" ? "Reads" : "Changes"}</Badge>
                  ) : (
                    <Badge variant="warning">Off</Badge>
                  )}
                </span>
              }
            >
              <p className="wrap-anywhere px-4 pb-3 text-muted-foreground text-sm">
                {tool.description} {argumentsOf(tool.parameters)}
              </p>
            </Disclosure>
            {usesOf(tool) > 0 && (
              <div className="px-4 pb-3">
                <ShareBar share={usesOf(tool) / most} />
              </div>
            )}
          </li>
        ))}
    </Rows>
  );
}
