import { parseArgs } from "node:util";

/** A command's options, all of them whole numbers. A wrong one ends the process with the reason. */
export function readOptions<Options extends Record<string, number>>(defaults: Options): Options {
  const names = Object.keys(defaults);
  try {
    const { values } = parseArgs({
      options: Object.fromEntries(names.map((name) => [name, { type: "string" }])),
    });
    const wrong = names.find((name) => name in values && !/^\d{1,9}$/.test(`${values[name]}`));
    if (wrong) throw new Error(`--${wrong} must be a whole number.`);
    return Object.fromEntries(names.map((name) => [name, Number(values[name] ?? defaults[name])])) as Options;
  } catch (error) {
    console.error(
      `${error.message}\nOptions: ${names.map((name) => `--${name} ${defaults[name]}`).join(", ")}`,
    );
    process.exit(2);
  }
}
