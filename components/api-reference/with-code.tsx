/** Text whose `backticks` become code. */
export function WithCode({ text }: { text: string }) {
  return text.split("`").map((run, index) =>
    index % 2 ? (
      // biome-ignore lint/suspicious/noArrayIndexKey: a run is known by its place
      <code key={index} className="text-[0.92em]">
        {run}
      </code>
    ) : (
      run
    ),
  );
}
