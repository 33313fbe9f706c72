import type { ComponentType, ReactNode } from "react";
import { capitalised } from "@/engine/text/capitalised";

interface FactsProps {
  value: unknown;
  /** Draws each piece of text. */
  text?: ComponentType<{ children: string }>;
}

const Plain = ({ children }: { children: string }): ReactNode => children;

/** `allowHosts` and `allow_hosts` both read "Allow hosts". */
export function inWords(name: string): string {
  const words = name
    .replace(/(?<=[a-z\d])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
    .replace(/[_.-]+/g, " ");
  return capitalised(words);
}

/** Any JSON value, whole, as labelled text. */
export function Facts({ value, text: Text = Plain }: FactsProps) {
  if (typeof value !== "object" || value === null || Object.keys(value).length === 0) {
    const empty = value === "" || value === undefined || typeof value === "object";
    if (empty) return <span className="text-muted-foreground text-sm italic">none</span>;
    return (
      <div className="wrap-anywhere whitespace-pre-wrap font-mono text-[0.8125rem] leading-relaxed">
        <Text>{String(value)}</Text>
      </div>
    );
  }
  const entries = Object.entries(value);
  if (Array.isArray(value)) {
    return (
      <ul
        className={
          value.length > 1 ? "flex list-disc flex-col gap-1 pl-4 marker:text-muted-foreground" : undefined
        }
      >
        {entries.map(([place, item]) => (
          <li key={place}>
            <Facts value={item} text={Text} />
          </li>
        ))}
      </ul>
    );
  }
  return (
    <dl className="flex flex-col gap-2.5 [dd>&,li:only-child>&]:border-l [dd>&,li:only-child>&]:pl-3">
      {entries.map(([name, item]) => (
        <div key={name}>
          <dt className="wrap-anywhere mb-0.5 text-muted-foreground text-xs">
            <Text>{inWords(name)}</Text>
          </dt>
          <dd>
            <Facts value={item} text={Text} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
