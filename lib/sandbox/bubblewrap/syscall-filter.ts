import { constants } from "node:os";

/** `denied`: add_key, request_key, keyctl, perf_event_open, bpf, userfaultfd. */
const SYSCALLS = {
  x64: { auditArch: 0xc000003e, clone: 56, unshare: 272, socket: 41, denied: [248, 249, 250, 298, 321, 323] },
  arm64: {
    auditArch: 0xc00000b7,
    clone: 220,
    unshare: 97,
    socket: 198,
    denied: [217, 218, 219, 241, 280, 282],
  },
};
/** io_uring_setup and clone3 hide their arguments from a filter. Told they are missing, programs use older calls. */
const PRETEND_MISSING = [425, 435];
const FIRST_X32_SYSCALL = 0x40000000;
const CLONE_NEWUSER = 0x10000000;
/** Reaches a virtual machine's host from any network namespace. */
const AF_VSOCK = 40;

type Instruction = [code: number, skipIfTrue: number, skipIfFalse: number, value: number];

const [EQUALS, AT_LEAST, HAS_BITS] = [0x15, 0x35, 0x45];
const load = (offset: number): Instruction => [0x20, 0, 0, offset];
const [LOAD_SYSCALL, LOAD_ARCH, LOAD_FIRST_ARGUMENT] = [load(0), load(4), load(16)];
const ALLOW: Instruction = [0x06, 0, 0, 0x7fff0000];
const DENY: Instruction = [0x06, 0, 0, 0x50000 | constants.errno.EPERM];
const MISSING: Instruction = [0x06, 0, 0, 0x50000 | constants.errno.ENOSYS];

function when(test: number, value: number, ...then: Instruction[]): Instruction[] {
  return [[test, 0, then.length, value], ...then];
}

/**
 * A seccomp program for what namespaces leave open: the server's keyring, vsock, and new user
 * namespaces, in which a command would have capabilities again and could mount a /tmp of any size.
 */
export function syscallFilter(arch: string): Buffer {
  if (arch !== "x64" && arch !== "arm64") throw new Error(`There is no system call filter for ${arch}.`);
  const { auditArch, clone, unshare, socket, denied } = SYSCALLS[arch];
  const denyArgument = (call: number, test: number, value: number) =>
    when(EQUALS, call, LOAD_FIRST_ARGUMENT, ...when(test, value, DENY), ALLOW);
  const native = [
    LOAD_SYSCALL,
    ...when(AT_LEAST, FIRST_X32_SYSCALL, MISSING),
    ...PRETEND_MISSING.flatMap((call) => when(EQUALS, call, MISSING)),
    ...denied.flatMap((call) => when(EQUALS, call, DENY)),
    ...denyArgument(clone, HAS_BITS, CLONE_NEWUSER),
    ...denyArgument(unshare, HAS_BITS, CLONE_NEWUSER),
    ...denyArgument(socket, EQUALS, AF_VSOCK),
    ALLOW,
  ];
  return Buffer.concat([LOAD_ARCH, ...when(EQUALS, auditArch, ...native), MISSING].map(encode));
}

function encode([code, skipIfTrue, skipIfFalse, value]: Instruction): Buffer {
  const bytes = Buffer.from([code, 0, skipIfTrue, skipIfFalse, 0, 0, 0, 0]);
  bytes.writeUInt32LE(value, 4);
  return bytes;
}
