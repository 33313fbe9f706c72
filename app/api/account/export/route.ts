import { exportAccount } from "@/lib/export/export-account";
import { route } from "@/lib/http/route";

export const GET = route(
  {
    summary: "Download all that a0p holds of you",
    description:
      "Conversations, memory, files, the audit chain and every stored row. It holds no key, token or password.",
    download: "application/zip",
  },
  (caller) => exportAccount(caller),
);
