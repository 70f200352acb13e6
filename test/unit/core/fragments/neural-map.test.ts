import { expect, onTestFinished, test, vi } from 'vitest';
import { routes } from '../../../../shared/contract/routes';
import { createCore } from '../../../../shared/core/core';
import { aFragmentWorld, numbered } from './fragment-world';

const labels = ({ nodes }) => nodes.map(({ label }) => label);

test('the map holds the entries of active books, linked ones too, and grows with each turn', async () => {
  const { call, note, turn, map, world } = await aFragmentWorld();
  const places = await call(routes.createBook, { body: { name: 'Places' } });
  const native = await call(routes.createBook, { body: { name: 'Native', link: 'Native' } });
  await call(routes.addEntry, {
    params: places,
    body: { title_memo: 'The Mill', key: ['mill'], content: 'It grinds.' },
  });
  await call(routes.assignToWorld, { ...world, body: { add: [places.uuid, native.uuid] } });
  const fragment = await note(['At the mill.', 'We met Odrun.'], { chunksPerTurn: 1 });
  const linkedEntries = [native.uuid, 'inactive'].map((bookUuid) => ({
    bookUuid,
    uid: 0,
    key: [],
    title_memo: 'Quay',
    content: '',
  }));

  expect(labels(await map({ linkedEntries }))).toEqual(['Note 1', 'The Mill', 'Quay']);
  await turn(fragment);
  expect(labels(await map())).toEqual(['Note 1', 'The Mill', 'mill']);
  await turn(fragment);
  expect(labels(await map())).toEqual(['Note 1', 'The Mill', 'mill', 'Odrun']);
});

test('a model reads each revealed stretch once, and what it found goes when that is resealed', async () => {
  const { call, note, turn, reseal, map, world, campaignId } = await aFragmentWorld();
  const fragment = await note(numbered(10), { chunksPerTurn: 7 });
  const next = async () => (await call(routes.nextExtraction, world)).reading;
  const save = (upTo, name) =>
    call(routes.saveExtraction, {
      params: fragment,
      body: { campaignId, upTo, reply: JSON.stringify({ entities: [{ name }] }) },
    });
  await turn(fragment);

  expect(await next()).toMatchObject({ upTo: 5, chunksLeft: 7 });
  await save(5, 'fog');
  expect((await next()).prompt.user.match(/Line \d/g)).toEqual(['Line 5', 'Line 6']);
  await expect(save(8, 'rain')).rejects.toThrow(/sealed/);
  await save(7, 'tide');
  expect(await next()).toBeNull();
  expect(labels(await map())).toEqual(['Note 1', 'fog', 'tide']);
  await reseal(fragment);
  expect(await map()).toMatchObject({ nodes: [{ certainty: 'sealed' }], links: [] });
});

test('a map is not drawn for a caller that has left while it waited', async () => {
  const { ports, worldId } = await aFragmentWorld();
  const request = {
    method: 'POST',
    path: routes.neuralMap.path,
    query: {},
    body: { kind: 'json', value: { worldId } },
  };
  const answerTo = async (signal) => (await createCore(ports).handle(request, signal)).kind;
  expect(await answerTo(new AbortController().signal)).toBe('json');
  expect(await answerTo(AbortSignal.abort())).toBe('error');
});

test('a search is answered while a map is being drawn', async () => {
  const { openNote, map, search } = await aFragmentWorld();
  await openNote(numbered(300));
  await map();
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 20));
  onTestFinished(() => clock.mockRestore());
  const drawn = map().then(() => 'map');
  const found = new Promise((resolve) => setTimeout(resolve)).then(() => search('Line')).then(() => 'search');
  expect(await Promise.race([drawn, found])).toBe('search');
  await drawn;
});
