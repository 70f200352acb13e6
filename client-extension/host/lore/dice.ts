/** Replaces `Math.random` with `dice` while `work` runs. SillyTavern's scan has no other way to be given its rolls. */
export async function withDice<Result>(dice: () => number, work: () => Promise<Result>): Promise<Result> {
  const { random } = Math;
  Math.random = dice;
  try {
    return await work();
  } finally {
    Math.random = random;
  }
}
