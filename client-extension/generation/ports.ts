import { maxTokens } from '../../shared/engine/budget/token-bounds';
import type { Ports } from '../../shared/engine/scan-input';
import { LIMITS } from '../../shared/errors/limits';
import { expandMacros, previewMacros } from '../host/chat/macros';
import { countTokens } from '../host/models/tokens';
import { PatternWorker } from './pattern-worker';

/** After this many patterns have been stopped in one scan, the rest are not tried, so that the message goes out. */
const STOPS_IN_A_SCAN = 8;
/** A pattern that has been stopped in this many scans is not run again until the page is reloaded. */
const CHANCES = 2;

const worker = new PatternWorker();
const timesStopped = new Map<string, number>();

/** Gives each pattern its time limit for one scan. */
function patternRunner(): Ports['findPattern'] {
  const spent = new Map<string, number>();
  let stops = 0;
  return (pattern, text) => {
    const name = `${pattern.flags} ${pattern.source}`;
    const allowedMs = () => {
      const setAside = stops >= STOPS_IN_A_SCAN || (timesStopped.get(name) ?? 0) >= CHANCES;
      return setAside ? 0 : LIMITS.patternMs - (spent.get(name) ?? 0);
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

/** In a text this long, a tokenizer's fixed overhead no longer shows. */
const LONG_TEXT = 2000;
let tokensPerByte: number | undefined;

async function countAndLearn(text: string): Promise<number> {
  const tokens = await countTokens(text);
  if (text.length >= LONG_TEXT) tokensPerByte = tokens / maxTokens(text);
  return tokens;
}

/** For one scan whose entries go into a prompt. */
export function livePorts(): Ports {
  return {
    random: () => Math.random(),
    expandMacros,
    countTokens: countAndLearn,
    tokensPerByte,
    findPattern: patternRunner(),
  };
}

/** For one scan that must leave everything as it was. */
export function previewPorts(): Ports {
  return { ...livePorts(), expandMacros: previewMacros };
}
