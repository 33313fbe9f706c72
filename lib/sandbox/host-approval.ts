import { AppError } from "@/engine/errors";
import { covers, nameCovering } from "@/lib/network/host-name";

export function requireApproved(hosts: readonly string[], host: string, port: number): void {
  if (covers(hosts, host, port)) return;
  throw new AppError(
    "forbidden",
    `${host}:${port} is not approved for this command. To reach it, name "${nameCovering(host, port)}" in \`hosts\`.`,
  );
}
