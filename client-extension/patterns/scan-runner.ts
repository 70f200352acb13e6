import type { Ports } from '../../shared/engine/scan-input';
import { LIMITS } from '../../shared/errors/limits';
import { PatternWorker } from './pattern-worker';

/** After this many patterns have been stopped in one scan, the rest are not tried, so that the message goes out. */
const MAX_STOPS_PER_SCAN = 8;
/** A pattern that was stopped in this many scans is not run again until the page is reloaded. */
const MAX_STOPPED_SCANS = 2;

const worker = new PatternWorker();
const timesStopped = new Map<string, number>();

/** Creates the `findPattern` port for one scan, which gives each pattern a total time limit. */
export function patternRunner(): Ports['findPattern'] {
  const spent = new Map<string, number>();
  let stops = 0;
  return (pattern, text) => {
    const name = `${pattern.flags} ${pattern.source}`;
    const allowedMs = () => {
      const disabled = stops >= MAX_STOPS_PER_SCAN || (timesStopped.get(name) ?? 0) >= MAX_STOPPED_SCANS;
      return disabled ? 0 : LIMITS.patternMs - (spent.get(name) ?? 0);
    };
    const noteStop = () => {
      if (allowedMs() <= 0) return;
      stops++;
      spent.set(name, Infinity);
      timesStopped.set(name, (timesStopped.get(name) ?? 0) + 1);
    };
    if (allowedMs() <= 0) return Promise.resolve('runaway');
    return new Promise((resolve, failed) => {
      worker.run({
        pattern,
        text,
        allowedMs,
        failed,
        done(answer) {
          if (answer) spent.set(name, (spent.get(name) ?? 0) + answer.ms);
          else noteStop();
          resolve(answer ? (answer.span ?? 'absent') : 'runaway');
        },
      });
    });
  };
}
