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
import { LinkRows } from "./link-rows";

const LINKS = [
  { href: "/account/models", Icon: Cpu, title: "Models", detail: "Providers and their keys" },
  {
    href: "/account/spending",
    Icon: ChartColumn,
    title: "Spending",
    detail: "What it cost, and your limits",
  },
  { href: "/pricing", Icon: CreditCard, title: "Plan", detail: "What you have, and what you have used" },
  {
    href: "/account/agent",
    Icon: SlidersHorizontal,
    title: "Agent settings",
    detail: "Rules, theme and emergency stop",
  },
  { href: "/account/connections", Icon: Plug, title: "Connections", detail: "Gmail, Drive and GitHub" },
  {
    href: "/account/chat-apps",
    Icon: MessagesSquare,
    title: "Chat apps",
    detail: "Telegram, Slack and Discord",
  },
  { href: "/inbox", Icon: Bell, title: "Inbox", detail: "Notifications, push and your time zone" },
  { href: "/account/phone", Icon: Smartphone, title: "On your phone", detail: "A QR code, and HTTPS" },
  { href: "/account/memory", Icon: Brain, title: "Memory", detail: "What the agent knows of you" },
  { href: "/account/skills", Icon: BookOpen, title: "Skills", detail: "Instructions for tasks that recur" },
  {
    href: "/account/traits",
    Icon: Smile,
    title: "Persona and traits",
    detail: "Who the agent is, and how you like it",
  },
  {
    href: "/account/history",
    Icon: ArrowDownUp,
    title: "Import and export",
    detail: "Bring your history, or take it along",
  },
  { href: "/account/machines", Icon: Server, title: "Machines", detail: "Where commands run, and which may" },
  { href: "/account/hooks", Icon: Webhook, title: "Hooks", detail: "Your own checks on each step" },
  { href: "/account/bridge", Icon: Workflow, title: "Bridge", detail: "Events to n8n, and calls from it" },
  { href: "/account/audit", Icon: ScrollText, title: "Audit log", detail: "What you and the agent did" },
  { href: "/account/api", Icon: Braces, title: "API reference", detail: "Use a0p from other programs" },
];

const ADMIN = {
  href: "/account/admin",
  Icon: Users,
  title: "Admin",
  detail: "People, sign-up, budgets and revenue",
};

const BACKUPS = {
  href: "/account/backups",
  Icon: DatabaseBackup,
  title: "Backups",
  detail: "The last one, and their schedule",
};

export const accountLinks = (isOwner: boolean) => (isOwner ? [ADMIN, BACKUPS, ...LINKS] : LINKS);

export function AccountLinks({ isOwner }: { isOwner: boolean }) {
  return <LinkRows links={accountLinks(isOwner)} />;
}
