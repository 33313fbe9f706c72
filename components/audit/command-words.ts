import { MACHINE_KINDS, type MachineKind } from "@/engine/machines/machine";
import type { CommandStatus } from "@/engine/terminal/command";
import { endingInWords } from "@/engine/terminal/ending";
import type { Facts } from "./facts";

const kindInWords = (kind: unknown) => MACHINE_KINDS[kind as MachineKind] ?? "sandbox";

export const COMMAND_WORDS = {
  "command.started": ({ on, background }: Facts) =>
    `A ${background ? "background " : ""}command was started (${kindInWords(on)})`,
  "command.refused": "The allow-list refused a command",
  "command.cancelled": "A command was cancelled",
  "command.ended": ({ status, exitCode }: Facts) =>
    `A command ended. ${endingInWords({ status: status as CommandStatus, exitCode: exitCode as number | null })}`,
  "terminal.cleared": "You deleted the terminal's history",
  "machine.added": ({ kind }: Facts) => `You added a machine (${kindInWords(kind)})`,
  "machine.tested": "You tested a machine",
  "machine.deleted": ({ kind }: Facts) => `You deleted a machine (${kindInWords(kind)})`,
};
