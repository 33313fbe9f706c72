import { route } from "@/lib/http/route";

export const GET = route({ summary: "Who the caller is" }, ({ user }) => user);
