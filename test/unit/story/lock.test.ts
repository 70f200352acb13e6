import { expect, test, vi } from 'vitest';
import { acceptAll } from '../../../client-extension/features/story/changes/accept-all';
import { accept } from '../../../client-extension/features/story/changes/decisions';
import { findChangesNow } from '../../../client-extension/features/story/changes/find-changes';
import { generateFromCommand } from '../../../client-extension/features/story/generate/generate';
import { routes } from '../../../shared/contract/routes';
import { MARA, VEX } from './builders';
import { aCampaignChat } from './campaign-chat';

vi.mock('../../../client-extension/host/models/ask-model', () => import('../../support/fake-ask-model'));

const DEATH = { title: 'Mara Voss', content: 'Mara drowned.' };

async function aChatWithMara(settings = {}) {
  const played = await aCampaignChat(settings);
  const { tracker, call } = played;
  const { book, uid } = await played.addCanon(MARA);
  played.chat.push({ name: 'Marlow', mes: 'Mara goes under.' });
  return {
    ...played,
    async lock(locked = true) {
      await call(routes.updateEntry, { params: { uuid: book, uid }, body: { locked } });
      const isLocked = async () => (await tracker.require()).storedEntry(book, uid).locked;
      await expect.poll(isLocked, { timeout: 30_000 }).toBe(locked);
    },
  };
}

test('an override stops applying while its entry is locked, and no model is asked for another', async () => {
  const { tracker, asked, questions, lock, texts } = await aChatWithMara();
  const generating = generateFromCommand(tracker, 'name:Mara');
  (await asked(1)).answer(DEATH);
  await generating;
  await lock();
  expect(await texts()).toEqual([MARA.content]);
  await expect(generateFromCommand(tracker, 'name:Mara')).rejects.toThrow('is locked');
  expect(questions).toHaveLength(1);
  await lock(false);
  expect(await texts()).toEqual([`${MARA.content}\nMara drowned.`]);
});

test.each(['name:Mara', 'name:Mara book:Canon'])(
  '“%s” changes nothing if the lock came while the model wrote',
  async (command) => {
    const { tracker, asked, lock, texts } = await aChatWithMara();
    const generating = generateFromCommand(tracker, command);
    const question = await asked(1);
    await lock();
    question.answer(DEATH);
    await expect(generating).rejects.toThrow('locked');
    await lock(false);
    expect(await texts()).toEqual([MARA.content]);
  },
);

test('changes that need no review pass a locked entry by, and the others apply', async () => {
  const { tracker, asked, lock, stored } = await aChatWithMara({ skipReview: true });
  const finding = findChangesNow(tracker);
  const question = await asked(1);
  await lock();
  question.answer([DEATH, VEX]);
  await finding;
  expect((await stored()).changes).toMatchObject([{ kind: 'new', status: 'applied' }]);
});

test('a proposal that was waiting is refused, and Accept all leaves it', async () => {
  const { tracker, asked, lock, stored } = await aChatWithMara();
  const finding = findChangesNow(tracker);
  (await asked(1)).answer([DEATH, VEX]);
  await finding;
  await lock();
  const [open, { changes }] = [await tracker.require(), await stored()];
  await expect(accept(tracker, open, changes[0])).rejects.toThrow('is locked');
  await acceptAll(tracker, open, changes);
  expect((await stored()).changes.map(({ status }) => status)).toEqual(['proposed', 'applied']);
});
