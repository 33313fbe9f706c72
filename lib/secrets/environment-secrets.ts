import type { Environment } from "@/lib/runtime/config";

const SECRET_NAME =
  /(?:_KEY|_SECRET|_TOKEN|PASSWORD|^(?:DATABASE|POSTGRES)_URL\w*|^SMTP_URL|^OTEL_\w*HEADERS)$/;

export function environmentSecrets(env: Environment): string[] {
  return Object.entries(env).flatMap(([name, value]) => (value && SECRET_NAME.test(name) ? [value] : []));
}
