import type { Ports } from '../../../shared/engine/scan-input';
import { LIMITS } from '../../../shared/errors/limits';
import { PatternWorker } from '../../generation/pattern-worker';

/** Not the turns' worker: a message must not queue behind a trial, nor lose a pattern that a trial has stopped. */
const worker = new PatternWorker();

/** Runs patterns with a turn's time limit. One that it has stopped is not run again. */
export function patternPort(): Ports['findPattern'] {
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
