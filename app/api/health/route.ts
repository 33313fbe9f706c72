import { publicRoute } from "@/lib/http/route";
import { checkHealth } from "@/lib/runtime/health";

export const GET = publicRoute({ summary: "Whether the server can take a turn" }, checkHealth);
