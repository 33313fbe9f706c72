import { AppError } from "@/engine/errors";
import { readWebAddress } from "@/lib/auth/origin";
import type { Environment } from "@/lib/runtime/config";

export interface MailSettings {
  url: string;
  from: string;
  /** Where a mail's links lead. Never a request's host, which its sender chooses. */
  origin: string;
}

export interface Mail {
  subject: string;
  text: string;
}

const TIMEOUT_MS = "15000";
const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;

const invalid = (message: string) => new AppError("invalid", message);

/** Undefined if a0p sends no mail. Half a configuration is an error. */
export function readMailSettings(env: Environment): MailSettings | undefined {
  if (!env.SMTP_URL) return undefined;
  const url = URL.parse(env.SMTP_URL.trim());
  if (!url?.hostname || !/^smtps?:$/.test(url.protocol))
    throw invalid(
      "SMTP_URL must look like smtp://user:password@host:587, or smtps://… for port 465. Percent-encode the password.",
    );
  const from = env.SMTP_FROM?.trim();
  if (!from?.includes("@"))
    throw invalid("SMTP_URL is set, so SMTP_FROM must be too: the address that mail comes from.");
  const origin = readWebAddress(env, "AUTH_URL")?.origin;
  if (!origin)
    throw invalid("SMTP_URL is set, so AUTH_URL must be too: the address that a mail's links lead to.");

  // nodemailer reads its options from the address. Without requireTLS, a password and a link could travel in the clear.
  const defaults = {
    ...{ connectionTimeout: TIMEOUT_MS, greetingTimeout: TIMEOUT_MS, socketTimeout: TIMEOUT_MS },
    [LOOPBACK.test(url.hostname) ? "ignoreTLS" : "requireTLS"]: "true",
  };
  for (const [name, value] of Object.entries(defaults))
    if (!url.searchParams.has(name)) url.searchParams.set(name, value);
  return { url: url.href, from, origin };
}

export async function sendMail({ url, from }: MailSettings, address: string, mail: Mail): Promise<void> {
  const { default: nodemailer } = await import("nodemailer");
  const headers = { "Auto-Submitted": "auto-generated" };
  await nodemailer.createTransport(url).sendMail({ ...mail, from, to: { name: "", address }, headers });
}
