/** The source that every user has, and that holds all their imports. */
export const ALL_IMPORTS = { slug: "all", name: "All imports" };

const LONGEST = 48;

/** One spelling for all the ways in which a slug can be typed. */
export const foldSlug = (text: string) => text.normalize("NFKC").toLowerCase().normalize("NFKC");

/** The name's letters and digits, in its own script, with a number after them if they are taken. */
export function slugFor(name: string, taken: readonly string[]): string {
  const letters = foldSlug(name.replace(/\p{Default_Ignorable_Code_Point}/gu, ""));
  const words = letters.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? ["source"];
  const stem = [...words.join("-")].slice(0, LONGEST).join("").replace(/-$/, "");
  let slug = stem;
  for (let number = 2; slug === ALL_IMPORTS.slug || taken.includes(slug); number++)
    slug = `${stem}-${number}`;
  return slug;
}
