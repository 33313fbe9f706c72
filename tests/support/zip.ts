import { buffer } from "node:stream/consumers";
import yauzl from "yauzl";
import yazl from "yazl";

type Content = string | Uint8Array | { linkTo: string };

/** Takes any name, also those that a zip library would not write. */
export async function zipOf(files: Record<string, Content>): Promise<Buffer> {
  const zip = new yazl.ZipFile();
  const names = Object.keys(files).map((name) => Buffer.from(name));
  const standIn = (index: number) => `${index}`.padStart(names[index]?.length ?? 0, "~");
  const isOdd = (name: string) => /^\/|^.:|\\|\.\./.test(name);
  Object.entries(files).forEach(([name, content], index) => {
    const path = isOdd(name) ? standIn(index) : name;
    if (typeof content === "object" && "linkTo" in content) {
      zip.addBuffer(Buffer.from(content.linkTo), path, { mode: 0o120777 });
    } else zip.addBuffer(Buffer.from(content), path);
  });
  zip.end();
  const bytes = await buffer(zip.outputStream);
  names.forEach((name, index) => {
    if (!isOdd(name.toString())) return;
    for (let at = bytes.indexOf(standIn(index)); at >= 0; at = bytes.indexOf(standIn(index)))
      name.copy(bytes, at);
  });
  return bytes;
}

export async function unzip(bytes: Uint8Array | ArrayBuffer): Promise<Record<string, Buffer>> {
  const zip = await yauzl.fromBufferPromise(Buffer.from(new Uint8Array(bytes)));
  const files: Record<string, Buffer> = {};
  for await (const entry of zip.eachEntry()) {
    files[entry.fileName] = await buffer(await zip.openReadStreamPromise(entry));
  }
  return files;
}
