/** Has SillyTavern roll these dice while the work runs. It takes no dice as an argument, so the page's are swapped. */
export async function withDice<Result>(dice: () => number, work: () => Promise<Result>): Promise<Result> {
  const { random } = Math;
  Math.random = dice;
  try {
    return await work();
  } finally {
    Math.random = random;
  }
}
