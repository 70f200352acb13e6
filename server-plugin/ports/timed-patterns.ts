import vm from 'node:vm';
import type { CorePorts } from '../../shared/core/ports/ports';
import { LIMITS } from '../../shared/errors/limits';

const SEARCH = new vm.Script('new RegExp(source, flags).exec(text)');

/** Runs pattern keys under a time limit. `vm` is used only for its time-out, which can interrupt a regular expression. */
export function timedPatterns(): ReturnType<CorePorts['createPatternRunner']> {
  const context = vm.createContext();
  return async (pattern, text) => {
    try {
      const values = Object.assign(context, pattern, { text });
      const match: RegExpExecArray | null = SEARCH.runInContext(values, { timeout: LIMITS.patternMs });
      return match ? { at: match.index, length: match[0].length } : 'absent';
    } catch (error) {
      // A pattern that is too large to compile counts as no match, as it does in the page.
      return (error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? 'runaway' : 'absent';
    }
  };
}
