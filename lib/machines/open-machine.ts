import { type MachineRow, readMachines } from "@/db/stores/machines";
import { AppError } from "@/engine/errors";
import { type MachineView, SANDBOX } from "@/engine/machines/machine";
import { refuseIfBarred } from "@/lib/members/refusals";
import type { UserRuntime } from "@/lib/runtime/caller";
import { builtInMachine } from "./adapters/built-in";
import { claudeMachine } from "./adapters/claude";
import { dockerMachine } from "./adapters/docker";
import { modalMachine } from "./adapters/modal";
import { sshMachine } from "./adapters/ssh";
import type { Machine } from "./machine";
import { secretOf } from "./secret";

const SANDBOX_DETAILS = {
  bubblewrap: "Built in: bash in bubblewrap",
  "just-bash": "Built in: just-bash, a simulated shell with no git, node, npm or python",
  none: "Not available: this host cannot run commands itself",
};

/** Opening a machine contacts nothing, and loads no SDK. */
function machineOf(user: UserRuntime, row: MachineRow): Machine {
  const { id, config } = row;
  const { runtime } = user;
  switch (config.kind) {
    case "ssh":
      return sshMachine(id, config, secretOf(runtime, row), row.isOwners ? undefined : runtime.network);
    case "docker":
      return dockerMachine(id, config, runtime.config.env);
    case "modal":
      return modalMachine(id, config, secretOf(runtime, row), {
        service: runtime.modal,
        ownerPays: row.isOwners,
      });
    case "claude":
      return claudeMachine(id, config, user);
  }
}

function detailsOf({ config }: MachineRow): Pick<MachineView, "detail" | "hostKey" | "publicKey"> {
  if (config.kind === "claude") return { detail: `Claude's code execution, through slot ${config.slot}` };
  if (config.kind !== "ssh") return { detail: config.image };
  const { username, host, port, hostKey, publicKey } = config;
  return { detail: `${username}@${host}:${port}`, hostKey, publicKey };
}

export async function openMachine(user: UserRuntime, id: string): Promise<Machine> {
  await refuseIfBarred(user, id === SANDBOX ? "commands" : "machines");
  if (id === SANDBOX) return builtInMachine(await user.runtime.sandbox());
  const rows = await readMachines(user);
  const row = rows.find((each) => each.id === id);
  if (row) return machineOf(user, row);
  const known = [SANDBOX, ...rows.map((each) => each.id)].join(", ");
  throw new AppError(
    "not_found",
    `There is no such machine. Choose from ${known}, or add one under Account → Machines.`,
  );
}

export async function listMachines(user: UserRuntime): Promise<MachineView[]> {
  const [sandbox, rows] = await Promise.all([user.runtime.sandbox(), readMachines(user)]);
  const shown = ({ id, descriptor, home }: Machine) => ({ id, descriptor, home });
  return [
    {
      ...shown(builtInMachine(sandbox)),
      kind: SANDBOX,
      detail: SANDBOX_DETAILS[sandbox.kind],
      removable: false,
    },
    ...rows.map((row) => ({
      ...shown(machineOf(user, row)),
      ...detailsOf(row),
      kind: row.config.kind,
      removable: row.userId === user.userId,
    })),
  ];
}
