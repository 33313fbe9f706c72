import type { Environment } from "@/lib/runtime/config";

const SYSTEM_VARIABLE =
  /^(PATH|HOME|USER|LOGNAME|TMPDIR|TZ|TERM|LANG|LC_\w+|XDG_\w+|CONDA\w*|MAMBA_\w+|LD_LIBRARY_PATH|NODE_OPTIONS|NODE_EXTRA_CA_CERTS|SSL_CERT_\w+|(HTTPS?|NO)_PROXY)$/i;

/** The part of an environment that describes the machine, without a0p's settings or anybody's keys. */
export function systemEnvironment(env: Environment): Record<string, string | undefined> {
  return Object.fromEntries(Object.entries(env).filter(([name]) => SYSTEM_VARIABLE.test(name)));
}
