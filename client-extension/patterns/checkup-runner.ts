import type { Ports } from '../../shared/engine/scan-input';
import { LIMITS } from '../../shared/errors/limits';
import { PatternWorker } from './pattern-worker';

/** A separate worker, so that a message never waits behind a check-up, nor loses a pattern that a check-up stopped. */
const worker = new PatternWorker();

/** Runs patterns with the same time limit as a generation. A pattern that was stopped is not run again. */
export function checkupPatternRunner(): Ports['findPattern'] {
  const stopped = new Set<string>();
  return (pattern, text) => {
    const name = `${pattern.flags} ${pattern.source}`;
    if (stopped.has(name)) return Promise.resolve('runaway');
    return new Promise((resolve, failed) => {
      worker.run({
        pattern,
        text,
        failed,
        allowedMs: () => LIMITS.patternMs,
        done(answer) {
          if (!answer) stopped.add(name);
          resolve(answer ? (answer.span ?? 'absent') : 'runaway');
        },
      });
    });
  };
}
