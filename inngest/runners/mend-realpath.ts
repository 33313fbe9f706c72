import { statSync } from "node:fs";

// Node's `require` stops following symlinks while the last file that it has looked at is a socket, as after the sandbox
// has removed its proxy's. Next reaches graphile-worker through a symlink, so its modules would then load twice, and
// their circular imports break for as long as the process lives. Looking at any other file puts that right.
statSync(process.execPath);
