/** The place of one of `count` things on a circle about the origin, clockwise from the top. */
export function onCircle(index: number, count: number, radius: number) {
  const angle = (2 * Math.PI * index) / count;
  // Rounded, since a server's and a browser's sines can differ in the last digit.
  const fixed = (value: number) => Number((radius * value).toFixed(2));
  return { x: fixed(Math.sin(angle)), y: fixed(-Math.cos(angle)) };
}
