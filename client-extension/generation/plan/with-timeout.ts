/** Resolves to the work's result, or to `undefined` after `ms`, when its signal is aborted. Errors are rethrown. */
export async function withTimeout<Result>(
  ms: number,
  work: (signal: AbortSignal) => Promise<Result> | Result,
): Promise<Result | undefined> {
  const controller = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const timeUp = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => {
      resolve(undefined);
      controller.abort();
    }, ms);
  });
  try {
    return await Promise.race([timeUp, work(controller.signal)]);
  } finally {
    clearTimeout(timer);
  }
}
