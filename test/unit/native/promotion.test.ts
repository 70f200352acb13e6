import { expect, test, vi } from 'vitest';
import { promoteToFile, undoPromotion } from '../../../client-extension/features/story/changes/file-promotion';
import { routes } from '../../../shared/contract/routes';
import { newEntry } from '../../../shared/lore/entry';
import { amend } from '../../../shared/story/amend';
import { nativeBook } from '../../support/browser/lore';
import { pageWithFiles } from './world-info';

vi.mock('../../../client-extension/host/context', async () => (await import('./world-info-module')).hostContext);

const ALIVE = 'Mara rows. She is alive.';
const DEAD = 'Mara rows.\nShe is alive no more.';
const amendment = {
  title: 'Mara',
  addition: 'She is alive no more.',
  outdated: ['She is alive.'],
  aliases: ['the drowned'],
};
const draft = { title: 'Odrun', content: 'Odrun rows.', keywords: ['Odrun', 'a', 'b', 'c', 'd', 'e'] };

async function aStory(kind) {
  const page = await pageWithFiles({ Isles: nativeBook([{ key: ['Mara'], content: ALIVE, odd: 1 }]) });
  const body = { name: 'Tale', worldName: 'Sea', worldLinks: [], campaignLinks: [{ link: 'Isles' }] };
  const params = await page.backend.call(routes.createLinkedCampaign, { body });
  const [link] = params.lorebooks;
  const proposal = {
    kind,
    source: null,
    ...(kind === 'new' ? { draft } : { amendment, target: { book: link, uid: 0 } }),
  };
  const changes = await page.backend.call(routes.addChanges, { params, body: { proposals: [proposal], apply: true } });
  const from = changes[0].target;
  /** The change's status, the file's texts, and those of the book that the story wrote into. */
  async function state() {
    const [{ status }] = (await page.backend.call(routes.getStory, { params })).changes;
    const own = await page.backend.call(routes.getBook, { params: { uuid: from.book } });
    return [
      status,
      ...[Object.values(page.file('Isles').entries), own.entries].map((all) => all.map(({ content }) => content)),
    ];
  }
  const promote = () => promoteToFile(page, { from, to: link, changes, related: changes });
  return { ...page, state, promote, undo: () => undoPromotion(page, changes[0]) };
}

test.each([
  ['amend', ['applied', [ALIVE], []], ['promoted', [DEAD], []]],
  ['new', ['applied', [ALIVE], [draft.content]], ['promoted', [ALIVE, draft.content], []]],
])('a promotion to a file (%s) and its undo happen whole or not at all', async (kind, before, after) => {
  const { server, state, promote, undo, file } = await aStory(kind);
  const original = file('Isles');
  for (const [act, from, to] of [
    [promote, before, after],
    [undo, after, before],
  ]) {
    server.failsSaves = true;
    await expect(act()).rejects.toThrow('could not be saved');
    expect(await state()).toEqual(from);
    server.failsSaves = false;
    await act();
    expect(await state()).toEqual(to);
  }
  expect(file('Isles')).toEqual(original);
});

test.each([
  ['amend', [DEAD]],
  ['new', [ALIVE, draft.content]],
])(
  'a promotion (%s) that reached the file but not the library is written once by a second try',
  async (kind, texts) => {
    const { network, state, promote } = await aStory(kind);
    const { intercept } = network;
    network.intercept = (address, init) =>
      address.includes('promote-to-file') ? Promise.reject(new TypeError('Failed to fetch')) : intercept(address, init);
    await expect(promote()).rejects.toThrow();
    expect((await state())[0]).toBe('applied');
    network.intercept = intercept;
    await promote();
    expect(await state()).toEqual(['promoted', texts, []]);
  },
);

test('an amendment that its entry already has changes nothing', () => {
  const { entry } = amend(newEntry(0, { key: ['Mara'], content: ALIVE }), [amendment]);
  expect(amend(entry, [amendment])).toEqual({ entry });
});

test('an entry that was locked on another device takes no promotion', async () => {
  const { editElsewhere, state, promote, library } = await aStory('amend');
  await library.open('native:Isles');
  editElsewhere('Isles', (entries) => Object.assign(entries[0], { extensions: { roleforge: { locked: true } } }));
  await expect(promote()).rejects.toThrow('is locked');
  expect(await state()).toEqual(['applied', [ALIVE], []]);
});

test('an undo does not overwrite a later edit', async () => {
  const { editElsewhere, state, promote, undo } = await aStory('amend');
  await promote();
  editElsewhere('Isles', (entries) => Object.assign(entries[0], { content: 'Mine.' }));
  await expect(undo()).rejects.toThrow('has changed since');
  expect(await state()).toEqual(['promoted', ['Mine.'], []]);
});
