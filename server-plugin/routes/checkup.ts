import vm from 'node:vm';
import { indexInSlices } from '../../shared/checkup/book-copies';
import { checkBook } from '../../shared/checkup/check-book';
import { DEFAULT_WORLD_INFO_SETTINGS } from '../../shared/checkup/checkup-context';
import { routes } from '../../shared/contract/routes';
import type { Ports } from '../../shared/engine/scan-input';
import { timeSlices } from '../../shared/engine/time-slices';
import { LIMITS } from '../../shared/errors/limits';
import { Refusal } from '../../shared/errors/refusal';
import { getBook } from '../store/book-rows';
import type { Serve } from './serve';

const SEARCH = new vm.Script('new RegExp(source, flags).exec(text)');

/** `vm` is here for its time-out alone, which can stop a pattern in the middle of a search. */
export function timedPatterns(): Ports['findPattern'] {
  const context = vm.createContext();
  return async (pattern, text) => {
    try {
      const values = Object.assign(context, pattern, { text });
      const match: RegExpExecArray | null = SEARCH.runInContext(values, { timeout: LIMITS.patternMs });
      return match ? { at: match.index, length: match[0].length } : 'absent';
    } catch (error) {
      // One that is too large to compile is not found, as in the page.
      return (error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? 'runaway' : 'absent';
    }
  };
}

export function serveCheckup(serve: Serve): void {
  serve(routes.checkUp, async ({ params, query }, { db }, signal) => {
    const { uuid, name, settings, entries, link } = getBook(db, params.uuid);
    if (link !== null) {
      const message = `This book stands for SillyTavern's "${link}", whose entries only the page can read. Use the Check-up tab.`;
      throw new Refusal('conflict', message, { code: 'linked-book' });
    }
    const pause = timeSlices(signal);
    const book = await indexInSlices({ id: uuid, name, native: false, settings }, entries, pause);
    const conditions = {
      settings: DEFAULT_WORLD_INFO_SETTINGS,
      budget: query.budget,
      findPattern: timedPatterns(),
      pause,
    };
    return { findings: await checkBook(book, conditions) };
  });
}
