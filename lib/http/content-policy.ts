interface Page {
  nonce: string;
  /** Where uploads go, if not to a0p. */
  uploadOrigins: readonly string[];
  /** React's development build evaluates text. */
  dev: boolean;
}

/** Only a0p's own scripts run, and a page can send nothing elsewhere, not even as the address of a picture. */
export function contentPolicy({ nonce, uploadOrigins, dev }: Page): string {
  return Object.entries({
    "default-src": ["'self'"],
    "script-src": [`'nonce-${nonce}'`, "'strict-dynamic'", ...(dev ? ["'unsafe-eval'"] : [])],
    // The charts, the editor and the sheets write styles of their own.
    "style-src": ["'self'", "'unsafe-inline'"],
    "img-src": ["'self'", "data:", "blob:"],
    "connect-src": ["'self'", ...uploadOrigins],
    "worker-src": ["'self'"],
    "object-src": ["'none'"],
    "base-uri": ["'none'"],
    "form-action": ["'self'"],
    "frame-ancestors": ["'none'"],
  })
    .map(([name, sources]) => `${name} ${sources.join(" ")}`)
    .join("; ");
}
