import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { UNPARSED_JSON } from '../../../shared/contract/jobs';
import { routes } from '../../../shared/contract/routes';
import { temporaryFolder } from '../../support/plugin';
import { AWKWARD_TEXT, aBook, add, answerOf, bookNames, DRIVERS, refusal, textsOf } from '../core/builders';
import { childrenOf, startProcess } from './built-plugin';

const start = (variables, dataRoot = temporaryFolder()) => startProcess(DRIVERS[0], dataRoot, variables);
const stagesIn = ({ received }) => received.filter(({ name }) => name === 'job.progress').map(({ data }) => data.stage);
const untilStoring = (events) => expect.poll(() => stagesIn(events), { interval: 2 }).toContain('storing');
const HUNDRED_TEXTS = Array(100).fill('It sails at dusk.');

/** A small request that makes a long job, whose id is `copies`. */
function copyManyTimes(plugin, { uuid, entries }) {
  const operations = Array(999).fill({ op: 'copy', book: uuid, uids: entries.map(({ uid }) => uid), to: uuid });
  return answerOf(plugin.send('POST', '/entries/batch?jobId=copies', { operations }));
}

/** Stands for a job of any length. Returns the worker's process id. */
function freezeWorker(plugin) {
  const [worker] = childrenOf(plugin.pid);
  process.kill(worker, 'SIGSTOP');
  onTestFinished(() => void (childrenOf(plugin.pid).includes(worker) && process.kill(worker, 'SIGCONT')));
  return worker;
}

test('a job that runs out of memory is refused by name, and a write and a stream that waited on it go on', async () => {
  const plugin = await start({ ROLEFORGE_MEMORY_MB: '64' });
  const events = await plugin.listen();
  const book = await aBook(plugin, 'Harbour', ['lore '.repeat(100_000)]);
  // Each copy is held in memory for the undo step, so this fails in mid-transaction.
  const tooLarge = copyManyTimes(plugin, book);
  await untilStoring(events);
  await add(plugin, book, { content: 'Waited' });

  expect(await tooLarge).toMatchObject(refusal(413, 'while changing these entries', { code: 'out-of-memory' }));
  expect((await textsOf(plugin, book)).slice(1)).toEqual(['Waited']);
  await expect.poll(() => events.received.at(-1)).toMatchObject({ name: 'lorebook.entryAdded', data: { uids: [2] } });
});

test('a worker that the system kills in mid-job is replaced, and the lock that it held is taken over', async () => {
  const plugin = await start();
  const events = await plugin.listen();
  const book = await aBook(plugin, 'Harbour', HUNDRED_TEXTS);
  const copying = copyManyTimes(plugin, book);
  await untilStoring(events);
  const names = bookNames(plugin);
  process.kill(childrenOf(plugin.pid)[0], 'SIGKILL');
  const unknown = /while changing these entries.*may or may not have been stored/;
  expect(await copying).toMatchObject({ code: 'interrupted', message: expect.stringMatching(unknown) });
  expect(await names).toEqual(['Harbour']);
});

test('the plugin tells a page that it is there while its worker answers nothing', async () => {
  const plugin = await start();
  const health = await plugin.call(routes.health);
  freezeWorker(plugin);
  expect(await plugin.call(routes.health)).toEqual(health);
});

test('a request during shutdown is refused, and starts no second worker on the same library', async () => {
  const plugin = await start();
  await aBook(plugin);
  const events = await plugin.listen();
  const worker = freezeWorker(plugin);
  const stopped = plugin.kill('SIGTERM');
  await events.ended;
  expect(await answerOf(plugin.send('GET', '/lorebooks'))).toMatchObject(refusal(503, 'shutting down'));
  expect(childrenOf(plugin.pid)).toEqual([worker]);
  process.kill(worker, 'SIGCONT');
  await stopped;
});

test('a job that does not end cannot keep SillyTavern from stopping, and what was answered is kept', async () => {
  const dataRoot = temporaryFolder();
  const plugin = await start({}, dataRoot);
  const events = await plugin.listen();
  const book = await aBook(plugin, 'Harbour', HUNDRED_TEXTS);
  copyManyTimes(plugin, book).catch(() => {});
  await untilStoring(events);
  freezeWorker(plugin);
  await plugin.kill('SIGTERM');
  expect(await textsOf(await start({}, dataRoot), book)).toEqual(HUNDRED_TEXTS);
});

test('the lock is kept fresh while the worker is held up', async () => {
  const dataRoot = temporaryFolder();
  const plugin = await start({}, dataRoot);
  await aBook(plugin);
  const { id } = await plugin.call(routes.takeSnapshot);
  const folder = path.join(dataRoot, 'default-user/roleforge');
  // Reading a pipe that nobody writes to blocks the thread, as a long job does.
  const pipe = path.join(folder, 'snapshots', `${id}.files`);
  fs.rmSync(pipe);
  execFileSync('mkfifo', [pipe]);
  plugin.send('POST', '/storage/free', {}).catch(() => {});
  const writer = await fs.promises.open(pipe, 'w');
  onTestFinished(() => writer.close());

  const lock = path.join(folder, 'owner.json');
  fs.utimesSync(lock, 0, 0);
  await expect.poll(() => fs.statSync(lock).mtimeMs, { timeout: 20_000 }).toBeGreaterThan(0);
});

test('a running job is cancelled only by its own account, which alone sees its progress', async () => {
  const plugin = await start();
  const other = plugin.as('other');
  const [events, othersEvents] = [await plugin.listen(), await other.listen()];
  await aBook(other, 'Theirs');
  await other.send('POST', '/jobs/copies/cancel');
  const book = await aBook(plugin, 'Harbour', HUNDRED_TEXTS);
  const copying = copyManyTimes(plugin, book);
  await untilStoring(events);
  await plugin.send('POST', '/jobs/copies/cancel');

  expect(await copying).toMatchObject({ status: 409, code: 'cancelled' });
  expect(await textsOf(plugin, book)).toEqual(HUNDRED_TEXTS);
  expect(await bookNames(other)).toEqual(['Theirs']);
  expect(stagesIn(othersEvents)).toEqual([]);
});

test('long bodies, answers and backups reach the worker and come back unchanged', async () => {
  const plugin = await start();
  const texts = [`a${'🜂'.repeat(400_000)}`, AWKWARD_TEXT];
  const book = await aBook(plugin, 'Harbour', texts);
  const unparsed = { headers: { 'content-type': UNPARSED_JSON } };
  await plugin.send('POST', `/lorebooks/${book.uuid}/entries`, { content: 'Unparsed' }, unparsed);
  const { bytes } = await plugin.call(routes.downloadBackup);
  const other = plugin.as('other');
  await other.call(routes.restoreBackup, { body: bytes });
  expect(await textsOf(other, book)).toEqual([...texts, 'Unparsed']);

  const post = (body, init) => answerOf(plugin.send('POST', '/lorebooks', undefined, { body, ...init }));
  expect(await post('{"name":', unparsed)).toMatchObject(refusal(400, 'not valid JSON'));
  expect(await post(`${'['.repeat(100_000)}${']'.repeat(100_000)}`)).toMatchObject(refusal(413, 'nested deeper'));
  expect(await post('{"name":"a","scan_depth":1e999}')).toMatchObject(refusal(400, 'scan_depth'));
  const notABackup = plugin.send('POST', '/backup/restore', new Uint8Array(8_000_000));
  expect(await answerOf(notABackup)).toMatchObject(refusal(422, 'not a RoleForge backup'));
  expect(plugin.log).toEqual([]);
});

test('when SillyTavern stops, the worker takes its snapshot and gives up its lock first', async () => {
  const dataRoot = temporaryFolder();
  const plugin = await start({}, dataRoot);
  await aBook(plugin);
  await plugin.kill('SIGTERM');
  expect(fs.readdirSync(path.join(dataRoot, 'default-user/roleforge')).sort()).toEqual(['lorebooks.db', 'snapshots']);
});
