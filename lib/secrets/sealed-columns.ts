import { sql } from "drizzle-orm";
import { secondFactors } from "@/db/schema/accounts";
import { backupPlans } from "@/db/schema/backups";
import { bridgeCallers, bridgeReceivers } from "@/db/schema/bridge";
import { connectionAttempts, connections, oauthApps } from "@/db/schema/connections";
import { customTools } from "@/db/schema/custom-tools";
import { hooks } from "@/db/schema/hooks";
import { mcpServers } from "@/db/schema/mcp";
import { schedules } from "@/db/schema/schedules";
import { slots } from "@/db/schema/slots";
import { surfaceBots } from "@/db/schema/surfaces";
import { machines } from "@/db/schema/terminal";
import { type SealedColumn, sealedColumn } from "@/db/stores/sealed-values";
import { factorBinding } from "@/lib/auth/check-code";
import { passphraseBinding } from "@/lib/backup/plan";
import { authBinding } from "@/lib/bridge/receiver-auth";
import { appBinding } from "@/lib/connections/oauth-apps";
import { attempts, grants } from "@/lib/connections/sealed";
import { signingBinding } from "@/lib/hooks/signing-secret";
import { secretBinding } from "@/lib/machines/secret";
import { mcpBinding } from "@/lib/mcp/credentials";
import { keyBinding } from "@/lib/providers/resolve-slots";
import type { Environment } from "@/lib/runtime/config";
import { botBinding } from "@/lib/surfaces/bots/setup";

const SIGNERS = [
  [hooks, "hook"],
  [customTools, "custom-tool"],
  [bridgeReceivers, "receiver"],
  [bridgeCallers, "caller"],
  [schedules, "sender"],
] as const;

/** Every stored secret, but for push subscriptions, which are of no use under another key. */
export const sealedColumns = (env: Environment): SealedColumn[] => [
  sealedColumn(slots, slots.sealedKey, ({ userId, baseUrl }) => keyBinding(userId, baseUrl)),
  ...SIGNERS.map(([table, signer]) =>
    sealedColumn(table, table.sealedSecret, ({ userId, id }) => signingBinding(signer, userId, id)),
  ),
  sealedColumn(bridgeReceivers, bridgeReceivers.auth, (row) => authBinding(row.userId, row)),
  sealedColumn(machines, machines.sealedSecret, ({ userId, config }) => secretBinding(userId, config)),
  // Whoever is renewing a grant would take the new value for another's renewal, and drop what they were issued.
  sealedColumn(
    connections,
    connections.sealedGrant,
    (row) => grants.binding(row, row.service),
    sql`not coalesce(${connections.refreshingUntil} > now(), false)`,
  ),
  sealedColumn(connectionAttempts, connectionAttempts.sealed, (row) => attempts.binding(row, row.service)),
  sealedColumn(oauthApps, oauthApps.sealedSecret, ({ service, clientId }) => appBinding(service, clientId)),
  ...(["sealedAccess", "sealedGrant", "sealedSignIn"] as const).map((field) =>
    sealedColumn(
      mcpServers,
      mcpServers[field],
      (row) => mcpBinding(row.userId, row, field),
      sql`not coalesce(${mcpServers.refreshingUntil} > now(), false)`,
    ),
  ),
  sealedColumn(secondFactors, secondFactors.sealedSecret, ({ userId }) => factorBinding(userId)),
  sealedColumn(backupPlans, backupPlans.sealedPassphrase, ({ userId }) => passphraseBinding(userId)),
  sealedColumn(surfaceBots, surfaceBots.sealedSetup, ({ surface }) => botBinding(env, surface)),
];
