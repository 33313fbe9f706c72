import {
  ArrowDownUp,
  Bell,
  BookOpen,
  Braces,
  Brain,
  ChartColumn,
  Cpu,
  CreditCard,
  DatabaseBackup,
  MessagesSquare,
  Plug,
  ScrollText,
  Server,
  SlidersHorizontal,
  Smartphone,
  Smile,
  Users,
  Webhook,
  Workflow,
} from "lucide-react";
import { Section } from "@/components/ui/section";
import { LinkRows } from "./link-rows";

const GROUPS = [
  {
    title: "Your agent",
    links: [
      {
        href: "/account/models",
        Icon: Cpu,
        title: "Models",
        detail: "Providers and their keys",
        keywords: "api key gemini openai anthropic",
      },
      {
        href: "/account/agent",
        Icon: SlidersHorizontal,
        title: "Agent settings",
        detail: "Rules, theme and emergency stop",
      },
      { href: "/account/memory", Icon: Brain, title: "Memory", detail: "What the agent knows of you" },
      {
        href: "/account/skills",
        Icon: BookOpen,
        title: "Skills",
        detail: "Instructions for tasks that recur",
      },
      {
        href: "/account/traits",
        Icon: Smile,
        title: "Persona and traits",
        detail: "Who the agent is, and how you like it",
      },
      {
        href: "/account/machines",
        Icon: Server,
        title: "Machines",
        detail: "Where commands run, and which may",
      },
      { href: "/account/hooks", Icon: Webhook, title: "Hooks", detail: "Your own checks on each step" },
    ],
  },
  {
    title: "Costs",
    links: [
      {
        href: "/account/spending",
        Icon: ChartColumn,
        title: "Spending",
        detail: "What it cost, and your limits",
      },
      { href: "/pricing", Icon: CreditCard, title: "Plan", detail: "What you have, and what you have used" },
    ],
  },
  {
    title: "Apps and alerts",
    links: [
      { href: "/account/phone", Icon: Smartphone, title: "On your phone", detail: "A QR code, and HTTPS" },
      { href: "/inbox", Icon: Bell, title: "Inbox", detail: "Notifications, push and your time zone" },
      {
        href: "/account/chat-apps",
        Icon: MessagesSquare,
        title: "Chat apps",
        detail: "Telegram, Slack and Discord",
      },
      { href: "/account/connections", Icon: Plug, title: "Connections", detail: "Gmail, Drive and GitHub" },
      {
        href: "/account/bridge",
        Icon: Workflow,
        title: "Bridge",
        detail: "Events to n8n, and calls from it",
      },
      { href: "/account/api", Icon: Braces, title: "API reference", detail: "Use a0p from other programs" },
    ],
  },
  {
    title: "Records",
    links: [
      {
        href: "/account/history",
        Icon: ArrowDownUp,
        title: "Import and export",
        detail: "Bring your history, or take it along",
      },
      { href: "/account/audit", Icon: ScrollText, title: "Audit log", detail: "What you and the agent did" },
    ],
  },
];

const OWNERS_GROUP = {
  title: "This server",
  links: [
    {
      href: "/account/admin",
      Icon: Users,
      title: "Admin",
      detail: "People, sign-up, budgets and revenue",
      keywords: "invite invitations users members",
    },
    {
      href: "/account/backups",
      Icon: DatabaseBackup,
      title: "Backups",
      detail: "The last one, and their schedule",
    },
  ],
};

const groupsFor = (isOwner: boolean) => (isOwner ? [...GROUPS, OWNERS_GROUP] : GROUPS);

export const accountLinks = (isOwner: boolean) => groupsFor(isOwner).flatMap(({ links }) => links);

export function AccountLinks({ isOwner }: { isOwner: boolean }) {
  return groupsFor(isOwner).map(({ title, links }) => (
    <Section key={title} title={title}>
      <LinkRows links={links} />
    </Section>
  ));
}
