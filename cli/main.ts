import { Command } from "commander";
import { isAppError } from "@/engine/errors";
import { description, version } from "@/package.json";
import { report } from "./bootstrap/progress";
import { addAuditCommand } from "./commands/audit";
import { addBackupCommands } from "./commands/backup";
import { addBillingCommand } from "./commands/billing";
import { addBuildCommand } from "./commands/build";
import { addChatCommand } from "./commands/chat";
import { addDemoCommand } from "./commands/demo";
import { addDoctorCommand } from "./commands/doctor";
import { addImportCommand } from "./commands/import";
import { addKeyCommand } from "./commands/key";
import { addPasswordCommand } from "./commands/password";
import { addSkillsCommand } from "./commands/skills";
import { addStartCommand } from "./commands/start";
import { addTokenCommand } from "./commands/token";

// Every start loads these files, so a command imports anything heavy inside its action.
const COMMANDS = [
  addStartCommand,
  addDemoCommand,
  addDoctorCommand,
  addBuildCommand,
  addChatCommand,
  addImportCommand,
  addTokenCommand,
  addPasswordCommand,
  addSkillsCommand,
  addBillingCommand,
  addAuditCommand,
  addKeyCommand,
  addBackupCommands,
];

const USAGE_ERROR = 2;

const program = new Command("a0p")
  .description(description)
  .version(version)
  .showHelpAfterError("Run with --help to see what is possible.")
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : USAGE_ERROR));
for (const addCommand of COMMANDS) addCommand(program);

try {
  await program.parseAsync();
} catch (error) {
  if (isAppError(error)) report(`\n${error.message}`);
  else console.error(error);
  process.exitCode = 1;
}
// Next leaves timers behind, so the process would not end by itself. Piped output goes out first.
process.stdout.write("", () => process.stderr.write("", () => process.exit()));
