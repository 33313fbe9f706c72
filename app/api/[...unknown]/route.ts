import { AppError } from "@/engine/errors";
import { route } from "@/lib/http/route";

// Without this, a program that mistypes a path would be answered with a web page.
const unknown = route({ summary: "Any other path" }, () => {
  throw new AppError("not_found", "There is no such route. /api/openapi.json lists them.");
});

export { unknown as DELETE, unknown as GET, unknown as PATCH, unknown as POST, unknown as PUT };
