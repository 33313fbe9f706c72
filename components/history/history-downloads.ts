export const HISTORY_DOWNLOADS = [
  {
    title: "Everything",
    detail:
      "A zip of your conversations in both forms, and all that the agent has learnt of you. Account → Your data adds your files.",
    href: "/api/export?format=all",
  },
  { title: "Conversations as JSON", detail: "With every branch. a0p imports it.", href: "/api/export" },
  {
    title: "Conversations as Markdown",
    detail: "A zip with a file for each, to read anywhere.",
    href: "/api/export?format=markdown",
  },
];
