import { accountsCases } from "./accounts";
import { addedToolsCases } from "./added-tools";
import { adminCases } from "./admin";
import { agentCases } from "./agent";
import { automationCases } from "./automation";
import { backupsCases } from "./backups";
import { billingCases } from "./billing";
import { brainCases } from "./brain";
import { bridgeCases } from "./bridge";
import { chatCases } from "./chat";
import { codeCases } from "./code";
import { connectionsCases } from "./connections";
import { filesCases } from "./files";
import { googleCases } from "./google";
import { heartbeatCases } from "./heartbeat";
import { hubCases } from "./hub";
import { memoryCases } from "./memory";
import { oversightCases } from "./oversight";
import { resolverCases } from "./resolver";
import { runsCases } from "./runs";
import { schedulesCases } from "./schedules";
import { seedsCases } from "./seeds";
import { skillsCases } from "./skills";
import { surfacesCases } from "./surfaces";
import { terminalCases } from "./terminal";
import { traitsCases } from "./traits";
import { transcriptsCases } from "./transcripts";
import { triadCases } from "./triad";

/** Anybody may call these. */
export const PUBLIC = {
  "GET /api/health": "monitors and the launcher ask it; it tells only whether the server is up",
  "GET /api/ready": "the same, for a load balancer",
  "GET /api/prometheus": "behind a token of its own, and off without one",
  "GET /api/auth/[...nextauth]": "next-auth's own routes, and the way back from a provider",
  "POST /api/auth/[...nextauth]": "next-auth's own sign-in and sign-out, behind its CSRF token",
  "GET /api/inngest": "Inngest's own, behind its signature",
  "POST /api/inngest": "Inngest's own, behind its signature",
  "PUT /api/inngest": "has the app register its jobs with the Inngest that it is configured for",
  "GET /manifest.webmanifest": "browsers fetch it without cookies; it is the same for everybody",
  "POST /api/webhooks/[secret]": "the secret in its address is its identity",
  "POST /api/nango": "Nango's own, behind its signature",
  "POST /api/stripe/webhook": "Stripe's own, behind its signature",
  "POST /api/bridge/calls/[id]": "its signature is its identity",
  "POST /api/surfaces/[surface]/webhook": "the chat app's own, behind its signature",
  "GET /welcome": "the owner has approved its words for everybody",
  "GET /llms.txt": "the same words",
  "page /sign-in": "where nobody is sent",
  "page /setup": "shows its form only for a valid link",
  "page /invitation": "shows its form only for a valid link",
  "page /sign-up": "shows its form only while the owner has opened sign-up",
  "page /reset": "shows its form only for a valid link",
  "page /_not-found": "Next's own",
  "page /_global-error": "Next's own",
  "action signInWithPassword": "limited by address",
  "action signUpWithPassword": "needs a set-up link, an invitation or open sign-up",
  "action signInWithCode": "needs a session whose first step was right, and is limited by account",
  "action startAgain": "only ends the browser's own session",
  "action askForLink": "limited by address and by email, and says the same to everybody",
  "action setPasswordByLink": "needs a reset link",
  "action findPortalLoginAction": "gives everybody the same address, at which Stripe asks who they are",
  "action continueWithProvider": "only starts a trip to a provider",
};

// Accounts go last, since they end by signing out.
const TOPICS = [
  chatCases,
  agentCases,
  addedToolsCases,
  hubCases,
  filesCases,
  codeCases,
  triadCases,
  memoryCases,
  skillsCases,
  transcriptsCases,
  traitsCases,
  resolverCases,
  brainCases,
  seedsCases,
  schedulesCases,
  bridgeCases,
  surfacesCases,
  runsCases,
  automationCases,
  heartbeatCases,
  googleCases,
  connectionsCases,
  terminalCases,
  billingCases,
  oversightCases,
  adminCases,
  backupsCases,
  accountsCases,
];

/**
 * What a second user sends to each route, server action and page, in order. `first` holds the ids of the first user's
 * objects. Anything that is missing fails the access test, so whoever adds one has to say what a stranger's id must get.
 */
export const casesFor = (first, password: string) =>
  Object.assign({}, ...TOPICS.map((topic) => topic(first, password)));
