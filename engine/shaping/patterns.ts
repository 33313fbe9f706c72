/** What test runners and compilers print. Each pattern is tried on a line's `head`. */

const anyOf = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join("|"));

const PLACE = /^[^\s:]+(?: [^\s:(]+){0,3}(?::\d+(?::\d+)?(?::| -)|\(\d+,\d+\):) /.source;

export const COMPILER_ERROR = anyOf(
  new RegExp(`${PLACE}(?:fatal )?error\\b`), // gcc, clang, javac, tsc, mypy
  /^error(?:\[\w+\]:| TS\d+:)/,
  /^\S+\.go:\d+:\d+: /,
  /^\d+:\d+ +error /, // eslint
);

export const COMPILER_REMARK = anyOf(
  new RegExp(`${PLACE}(?:warning|note)\\b`),
  /^warning(?:\[\w+\])?: /,
  /^\d+:\d+ +warning /,
);

/** A pass in a form that only a test runner prints. */
export const RUNNER_PASS = anyOf(
  /^ok \d+\b/, // TAP
  /^--- (?:PASS|SKIP): |^ok +\t|^\? +\t/, // go
  /^test\S* .* \.\.\. (?:ok|ignored)$/, // cargo, unittest
  /^[^\s:]+::.* (?:PASSED|SKIPPED|XFAIL)\b|^\[gw\d+\] \[ *\d+%\] PASSED |^\S+\.py [.sx]+ +\[ *\d+%\]$/, // pytest
  /^PASS +\S+\.\w+/, // jest
);

export const PASS = anyOf(RUNNER_PASS, /^[✓✔√↓○﹣] |^PASS(?:ED)?\b|^\[ +OK +\] /);

/** A failure in a form that only a test runner prints. */
export const RUNNER_FAILURE = anyOf(
  /^not ok\b/,
  /^--- FAIL: |^FAIL(?:\t| +\S+\.\w)|^panic: /,
  /^test\S* .* \.\.\. (?:FAILED|FAIL|ERROR)$|^---- .* stdout ----$|^(?:FAIL|ERROR): \w+ \(/,
  /^[^\s:]+::.* (?:FAILED|ERROR)\b|^(?:FAILED|ERROR) \S+\.py\b/,
);

export const PYTEST_HEADING = /^_+ ([^_\s].*) _+$/;

export const FAILURE = anyOf(
  RUNNER_FAILURE,
  COMPILER_ERROR,
  /^[✕×✖✗✘] |^● (?!Console$)|^FAIL(?:ED)?\b.|^\[ +FAILED +\] /,
  /^(?:fatal error|fatal|error): |^g?make(?:\[\d+\])?: \*\*\* |: undefined reference to /,
);

/** What was thrown. Under a failed test's name it is that failure's message. */
export const THROWN = anyOf(
  /^(?:# |Uncaught |Caused by: )?[\w.$]*(?:Error|Exception)(?: \[\w+\])?(?::|$)/,
  /^thread '.*panicked at |^\S+_test\.go:\d+: /,
);

export const SUSPECT =
  /\b(?:ERROR|ERR!|FAIL|FAILED|FAILURE|FATAL|CRITICAL|[Ff]ailed|Exception|Segmentation fault)\b|(?:[Ee]rror|fatal):|^npm error /;

export const SUMMARY = anyOf(
  /^(?:Test Files|Test Suites:|Tests:?) +\d+ (?:passed|failed|skipped|todo)/, // vitest, jest
  /^\d+ (?:passing \(|failing$|pending$)/, // mocha
  /^[#ℹ] (?:tests|pass|fail|cancelled|skipped) \d+$/, // node:test
  /^(?:=+ )?\d+ (?:passed|failed|errors?|skipped)\b.* in \d/, // pytest
  /^test result: |^Ran \d+ tests? in |^Found \d+ errors?\b|^✖ \d+ problems? /,
);

/** A line about failures that is not one itself. */
export const ABOUT_FAILURES =
  /^✖ failing tests:$|^⎯+ .* ⎯+$|^=+ .* =+$|^❯ .* \(\d+ tests?\b|^FAIL$|^error: (?:aborting due to|could not compile|test failed, to rerun)/;

export const NOISE = anyOf(
  /^$|^[-=_⎯─━ ]{8,}$|^⎯+\[\d+\/\d+\]⎯+$|^[.·]+(?: +\[ *\d+%\])?$/,
  /^TAP version |^# Subtest: |^1\.\.\d+$|^[#ℹ] (?:suites \d+|(?:cancelled|skipped|todo) 0)$/,
  /^=== (?:RUN|PAUSE|CONT|NAME) |^\[ RUN +\] |^go: downloading /,
  /^> \S+@\S+ \S+$|^RUN +v\d|^Start at |^Snapshots: +0 total|^Ran all test suites/,
  /^=+ test session starts|^platform \w+ -- Python|^(?:cachedir|rootdir|configfile|plugins): /,
  /^(?:Compiling|Checking|Downloading|Downloaded|Fresh) \S+ v\d|^\[ *(?:\d+%|\d+\/\d+)\] (?:Buil|Compil|Link)/,
  /^g?make(?:\[\d+\])?: (?:Entering|Leaving) directory |^(?:cc|gcc|[cg]\+\+|clang(?:\+\+)?) (?:.* )?-c /,
  /^\S+: (?:In (?:member )?function |At top level:)|^In file included from |^from \S+:\d+[,:]$/,
  /: note: each undeclared identifier is reported only once|^\/usr\/\S+: note: /,
  /^For more information about |^Some errors have detailed |^note: .*`RUST_BACKTRACE=|^stack backtrace:$/,
  /^Errors {2}Files$|^\d+ {2}\S+\.[cm]?[jt]sx?:\d+$/,
);
