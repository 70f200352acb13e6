import '../../support/translation';
import { expect, test } from 'vitest';
import { changeEntries } from '../../../client-extension/features/checkup/entry-writes';
import { Checkup } from '../../../client-extension/features/checkup/findings/checkup';
import { edit } from '../core/builders';
import { aHarbour } from '../library/harbour';
import { loseAnswers } from '../library/lose-answers';

/** A check-up whose two fixes have set a probability of 100, where it was 0. The latest is that of entry 2. */
async function afterTwoFixes() {
  const harbour = await aHarbour();
  const checkup = new Checkup(() => undefined);
  const undoOf = (uid) => () =>
    changeEntries(harbour, harbour.book.uuid, [{ uid, from: { probability: 100 }, to: { probability: 0 } }]);
  checkup.fixed.value = [2, 1].map((uid) => ({ label: `Fix ${uid}`, uids: [uid], undo: undoOf(uid) }));
  const probabilities = () => harbour.opened.value.entries.map(({ probability }) => probability);
  return { ...harbour, checkup, probabilities, undoLatest: () => checkup.undo(checkup.fixed.value[0]) };
}

test('a fix whose undo is refused says so, and makes way for the one before it', async () => {
  const { backend, book, toasts, undoLatest, probabilities } = await afterTwoFixes();
  await edit(backend, book, 2, { probability: 30 });
  await undoLatest();
  await undoLatest();
  expect([probabilities(), toasts]).toEqual([[0, 30], [expect.stringMatching(/“Fix 2” was not undone.*edited since/)]]);
});

test('an undo whose answer was lost is not called refused when it is tried again', async () => {
  const { network, library, checkup, toasts, undoLatest, probabilities } = await afterTwoFixes();
  const reconnect = loseAnswers(network);
  await expect(undoLatest()).rejects.toThrow('stored');
  reconnect();
  await library.refresh();
  await undoLatest();
  expect([probabilities(), checkup.fixed.value.length, toasts]).toEqual([[100, 0], 1, []]);
});
