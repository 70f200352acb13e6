import type { Tavern } from './tavern';

/** The size of the page's heap after a garbage collection. */
export async function heapMb(tavern: Tavern): Promise<number> {
  const session = await tavern.page.context().newCDPSession(tavern.page);
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize = 0 } = await session.send('Runtime.getHeapUsage');
  await session.detach();
  return (usedSize + backingStorageSize) / 2 ** 20;
}

/** Counts the listeners on SillyTavern's event bus, and on the window and the document. */
export async function countListeners({ page }: Tavern): Promise<{ host: number; page: number }> {
  const session = await page.context().newCDPSession(page);
  const expression = '[window, document].flatMap((target) => Object.values(getEventListeners(target)).flat()).length';
  const { result } = await session.send('Runtime.evaluate', { expression, includeCommandLineAPI: true });
  await session.detach();
  const host = await page.evaluate<number>('Object.values(SillyTavern.getContext().eventSource.events).flat().length');
  return { host, page: result.value };
}
