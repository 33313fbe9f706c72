import type { LucideIcon } from "lucide-react";

export type Choice = {
  title: string;
  /** Where it is, or what it is for. */
  detail?: string;
  /** Searched, and not shown. */
  keywords?: string;
  /** For what a slip must not take: it is offered only for words that match, and then first. */
  onlyFor?: RegExp;
  Icon: LucideIcon;
} & ({ href: string } | { run(): void });

export interface ChoiceGroup {
  name: string;
  choices: Choice[];
}
