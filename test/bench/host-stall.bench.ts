// The real SillyTavern's slowest answer while the plugin does each long job, and whether it survives a small heap.
//   npx tsx test/bench/host-stall.bench.ts [--scale 0.1] [--heap 512] [--heavy NAME]
// `--scale` shrinks the files, `--heap` is the host's in MB, and `--heavy` sends files that are made to need the most memory:
// those whose name matches, so `--heavy .` sends all.
import { once } from 'node:events';
import os from 'node:os';
import { parseArgs } from 'node:util';
import { Worker } from 'node:worker_threads';
import { startHost } from '../support/host/host';
import { type Measure, runHeavyFiles, runLongJobs } from './host-stall/jobs';

const TARGET_MS = 100;

/** It asks from a thread of its own, so that this script's own work is not counted. Each message ends a measurement. */
const PROBE = `
  const { parentPort, workerData: url } = require('node:worker_threads');
  let isAsked = false;
  parentPort.on('message', () => (isAsked = true));
  (async () => {
    for (let worst = 0; ; await new Promise((resolve) => setTimeout(resolve, 10))) {
      const start = performance.now();
      await (await fetch(url)).arrayBuffer();
      worst = Math.max(worst, performance.now() - start);
      if (!isAsked) continue;
      parentPort.postMessage(worst);
      [isAsked, worst] = [false, 0];
    }
  })();`;

const { values: flags } = parseArgs({
  options: { scale: { type: 'string', default: '1' }, heap: { type: 'string' }, heavy: { type: 'string' } },
});
const host = await startHost({ extension: false, nodeFlags: flags.heap ? [`--max-old-space-size=${flags.heap}`] : [] });
const probe = new Worker(PROBE, { eval: true, execArgv: [], workerData: `${host.url}/csrf-token` });
probe.on('error', () => console.error(`SillyTavern stopped answering:\n${host.server.log.slice(-3000)}`));

async function worstSinceLastAsked(): Promise<number> {
  probe.postMessage('worst');
  return (await once(probe, 'message'))[0];
}

const measure: Measure = async (name, job) => {
  await worstSinceLastAsked();
  const start = performance.now();
  const response = await job();
  const bytes = new Uint8Array(await response.arrayBuffer());
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  const worst = Math.round(await worstSinceLastAsked());
  const refusal = response.ok ? '' : JSON.parse(new TextDecoder().decode(bytes)).error.message;
  const notes = `${worst > TARGET_MS ? 'MISSED ' : ''}${refusal.slice(0, 70)}`;
  console.log(`${name.padEnd(40)}${seconds.padStart(7)} s${`${worst}`.padStart(7)} ms  ${notes}`);
  return response.ok ? bytes : undefined;
};

try {
  const { driver } = await host.api.get<{ driver: string }>('/health');
  console.log(`${driver}, Node ${process.versions.node}, ${os.cpus()[0]?.model}`);
  console.log(`Each job's time, and SillyTavern's slowest answer meanwhile (target: ${TARGET_MS} ms)`);
  await (flags.heavy ? runHeavyFiles : runLongJobs)(host.api.fetch, measure, Number(flags.scale), flags.heavy);
} finally {
  await probe.terminate();
  await host.close();
}
