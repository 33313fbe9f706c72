/** For every reply. A page's content policy is in `content-policy.ts`. */
export const SECURITY_HEADERS = {
  "x-content-type-options": "nosniff",
  "x-frame-options": "DENY",
  // Links for signing in carry their secret in the address.
  "referrer-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  // The microphone is for dictation.
  "permissions-policy": "microphone=(self), geolocation=(), payment=(), usb=(), browsing-topics=()",
  // Browsers heed it only over HTTPS.
  "strict-transport-security": "max-age=31536000",
};
