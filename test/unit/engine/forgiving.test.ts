import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { tryEntry } from '../../../shared/engine/explain/try-entry';
import { whyNot } from '../../../shared/engine/explain/why-not';
import { EnglishMatcher } from '../../../shared/engine/forgiving/english-matcher';
import { scan } from '../../../shared/engine/scan';
import { FILTER_LOGIC, newEntry } from '../../../shared/lore/entry';
import { aBook, aHostBook, anInput, fired, somePorts } from '../../support/engine';

const forgiving = new EnglishMatcher(() => true);

/** The verdict on one entry, which must be the same under both rule sets. */
async function verdictOn(entry, message: string) {
  const verdicts = [];
  for (const book of [aBook([entry]), aHostBook([entry])]) {
    const { activations, rejections } = await scan(anInput(book, message, { forgiving }), somePorts());
    verdicts.push(activations[0]?.cause ?? [...rejections.values()][0] ?? { reason: 'no-key-found' });
  }
  expect(verdicts[1].reason).toBe(verdicts[0].reason);
  return verdicts[0];
}

describe('another form of a key fires it, and the verdict says which', () => {
  test.each([
    ['Warden', 'The Wardens are coming.', 'Wardens', 'plural'],
    ['Warden', "we took the wardens' keys", 'wardens', 'plural'],
    ['wolf', 'Wolves howl.', 'Wolves', 'plural'],
    ['City', 'both cities burned', 'cities', 'plural'],
    ['child', 'the children hide', 'children', 'plural'],
    ['Valkyrie', 'two valkyries land', 'valkyries', 'plural'],
    ['Shadowfang', 'shadowfangs hunt at night', 'shadowfangs', 'plural'],
    ['Elves', 'An elf waves.', 'elf', 'singular'],
    ['Potion of Healing', 'I buy potions of healing.', 'potions of healing', 'plural'],
    ["Hunter's Mark", 'i cast hunters mark', 'hunters mark', 'possessive'],
    ['teleport', 'She teleported away.', 'teleported', 'ending'],
    ['Eldoria', 'We ride to Eldorai.', 'Eldorai', 'spelling'],
    ['Eldoria', "eldorria's king", 'eldorria', 'spelling'],
    ['Eldoria', 'Eldria?', 'Eldria', 'spelling'],
    ['Warden', 'the wardnes are here', 'wardnes', 'spelling'],
    ['Éowyn', 'Ask Eowyn.', 'Eowyn', 'spelling'],
    ['Silver Keep', 'back to the silvr keep', 'silvr keep', 'spelling'],
    ['Silver Keep', 'the Silver-Keep road', 'Silver-Keep', 'punctuation'],
    ['{{user}}', 'Both Wrens came.', 'Wrens', 'plural'],
  ])('%s in "%s"', async (key, message, words, kind) => {
    expect(await verdictOn({ key: [key] }, message)).toMatchObject({ reason: 'key', leniencies: [{ words, kind }] });
  });
});

test.each([
  ['Carl', 'We load the cart.'],
  ['Carl', 'Ask Carla.'],
  ['Elara', 'Ask Elora.'],
  ['Julia', 'Ask Julian.'],
  ['Warden', 'the garden and the warren'],
  ['Marten', 'Let the matter rest in the market.'],
  ['Eldoria', 'We ride to Aldoria.'],
  ['Herr', 'a red herring'],
  ['doe', 'She does.'],
  ['new', 'Any news?'],
  ['organ', 'the organization is organized'],
  ['guide', 'She guides my hand.'],
  ['Friends', 'my friend'],
  [`${'very '.repeat(20)}wolf`, `${'very '.repeat(20)}wolves`],
  ['Shield +1', 'shields 1'],
  ['/warden\\b/i', 'the wardens'],
  ['Silver Keep', 'I took the silver. Keep it.'],
  ['Drachen', 'Wir sehen einen Drachne und laufen schnell weg.'],
  ['Carlos', 'los carros de mi madre son muy viejos'],
  ['дракон', 'дракно'],
])('%s is not in "%s"', async (key, message) => {
  expect((await verdictOn({ key: [key] }, message)).reason).toBe('no-key-found');
});

describe('a name that is an everyday word', () => {
  test.each([
    ['Hope', 'they pray to Hope'],
    ['Hope', 'they pray to hope'],
    ['Hope', 'Hope smiles at me.'],
    ['Hope', 'Hope is waiting outside.'],
    ['Hope', '"Hope, come here."'],
    ['Hope', 'Hope and I go in.'],
    ['Hope', 'Hope: Good morning.'],
    ['Hope', 'Wren: i ask hope about the map'],
    ['Hope', 'I hope that Hope comes.'],
    ['Hope', "i take hope's hand"],
    ['Hope', 'hope nods'],
    ['Hope', 'where is hope?'],
    ['Hope', 'thank you hope'],
    ['Hope', 'i give hope the key'],
    ['Hope', 'i love hope'],
    ['Hope', 'i go with hope to the gate'],
    ['Rose', 'Rose rose.'],
    ['Rose', '*Rose quietly shuts the door.*'],
    ['Rose', 'Rose Tyler is here.'],
    ['Rose', 'Rose, still asleep, mutters.'],
    ['Rose', 'i hand the letter to rose and leave'],
    ['Rose', 'i see rose by the well'],
    ['Rose', 'have you seen rose today'],
    ['Rose', 'are you there, rose?'],
    ['Rose', 'i think rose knows'],
    ['Rose', '"no," says rose'],
    ['Rose', 'ROSE! Get down!'],
    ['Will', 'Will will know.'],
    ['Mark', 'me and mark go fishing'],
    ['Rose', 'Je donne la lettre à rose et je pars.'],
  ])('%s fires in "%s"', async (key, message) => {
    expect(await verdictOn({ key: [key] }, message)).toEqual({ reason: 'key', key, seen: expect.anything() });
  });

  test.each([
    ['Hope', 'I hope so'],
    ['Hope', 'i hope so'],
    ['Hope', 'I HOPE SO'],
    ['Hope', 'Hope so.'],
    ['Hope', "Wren: Hope you're well."],
    ['Hope', 'Hope I am not late.'],
    ['Hope', 'Hope is all we have.'],
    ['Hope', 'Hope springs eternal.'],
    ['Hope', 'we have to hope for the best'],
    ['Hope', 'her eyes shine with hope'],
    ['Hope', "don't lose hope"],
    ['Hope', "let's hope not"],
    ['Hope', 'I *hope* so.'],
    ['Hope', 'We can only hope.'],
    ['Hope', 'She had known fear, hope, and grief.'],
    ['Hope', 'All she had left was one thing: hope.'],
    ['Rose', 'the sun rose'],
    ['Rose', 'The sun rose over Eldoria.'],
    ['Rose', 'Marlow rose from his chair.'],
    ['Rose', 'he stood, rose, and left'],
    ['Rose', 'she turned and rose to her feet'],
    ['Rose', 'i pick a red rose'],
    ['Rose', "the wild rose's thorns"],
    ['Rose', 'Rose petals fell.'],
    ['Rose', 'Rose-coloured light fills the room.'],
    ['Will', 'Will the bridge hold?'],
    ['Will', 'Will Marlow come?'],
    ['Will', 'it will rain, and that will be that'],
    ['Will', 'fire at will'],
    ['Mark', 'Mark my words.'],
    ['Mark', 'i go to mark the map'],
    ['May', 'May I?'],
    ['Dawn', 'we leave at dawn'],
    ['Dawn', 'we wait for dawn to break'],
    ['Wish', 'I wish I knew.'],
    ['AIM', 'Take aim.'],
  ])('%s stays out of "%s"', async (key, message) => {
    expect(await verdictOn({ key: [key] }, message)).toMatchObject({ reason: 'everyday-word', key });
  });

  test('its plural and the words that contain it are other words', async () => {
    const book = aHostBook([{ key: ['Rose'], matchWholeWords: false }, { key: ['Hope'] }]);
    expect(await fired(book, 'Her prose is all roses and hopes, hoping to please.', { forgiving })).toEqual([]);
  });

  test("the entry's text tells a name from a thing", async () => {
    const book = aHostBook([
      { key: ['Raven'], content: 'Raven is a thief.' },
      { key: ['Raven'], content: 'A raven carries letters.' },
      { key: ['raven'], content: 'Raven is a thief.' },
      { key: ['Biscuit'], content: 'Biscuit is a dog. He bites.' },
      { key: ['Biscuit'], content: 'Keeps for a year.' },
      { key: ['Silver'], content: 'Silver harms werewolves.' },
    ]);
    const changes = { forgiving, settings: { recursive: false } };
    expect((await fired(book, 'I throw a biscuit and some silver to the raven.', changes)).sort()).toEqual([1, 4, 5]);
  });
});

test('an exact match is reported as one, whichever key has it', async () => {
  const cause = await verdictOn({ key: ['wolf', 'Warden'] }, "Wolves took the warden's horse.");
  expect(cause).toMatchObject({ reason: 'key', key: 'Warden' });
  expect(cause.leniencies).toBeUndefined();
});

test('secondary keys are forgiven too, for and against an entry', async () => {
  const entry = { key: ['gate'], selective: true, optional_filter: ['wolf', 'Hope'] };
  const plural = { key: 'wolf', words: 'wolves', kind: 'plural' };
  expect(await verdictOn(entry, 'wolves at the gate')).toMatchObject({ reason: 'key', leniencies: [plural] });
  expect(await verdictOn({ ...entry, selectiveLogic: FILTER_LOGIC.none }, 'wolves at the gate')).toMatchObject({
    reason: 'filter',
    leniencies: [plural],
  });
  expect(await verdictOn(entry, 'I hope the gate holds')).toMatchObject({
    reason: 'filter',
    leniencies: [{ key: 'Hope', kind: 'everyday-word' }],
  });
});

test('a case-sensitive key keeps its case in every form', async () => {
  const book = aBook([{ key: ['Warden'], caseSensitive: true }]);
  expect(await fired(book, 'the Wardens', { forgiving })).toEqual([0]);
  expect(await fired(book, 'the wardens', { forgiving })).toEqual([]);
});

test("another entry's key, or a speaker's name, is no misspelling", async () => {
  const [one, other] = [aBook([{ key: ['Seraphina'] }]), aHostBook([{ key: ['x'] }, { key: ['Seraphine'] }])];
  expect(await fired(one, 'Ask Seraphine.', { forgiving })).toEqual([0]);
  expect(await fired([one, other], 'Ask Seraphine.', { forgiving })).toEqual([1]);
  expect(await fired(one, 'Ask Seraphine.', { forgiving: new EnglishMatcher(() => true, ['Seraphine']) })).toEqual([]);
});

test.each([
  ['/\\bseraphine\\b/i', 'Ask Seraphine.'],
  ['/(?:Seraphine|Sera)s?/', 'Ask both Seraphines.'],
  ['Seraphine', 'Ask both Seraphines.'],
])('the word of the key %s is no misspelling of a similar key in "%s"', async (key, message) => {
  const book = aBook([{ key: ['Seraphina'] }, { key: [key] }]);
  expect(await fired(book, message, { forgiving })).toEqual([1]);
});

test('only the chosen books are forgiving', async () => {
  const books = [
    aHostBook([{ key: ['Warden'] }, { key: ['Hope'] }]),
    aBook([{}, {}, { key: ['Warden'] }, { key: ['Hope'] }]),
  ];
  const onlyOurs = new EnglishMatcher(({ id }) => id === 'Book');
  expect(await fired(books, 'I hope the Wardens come.', { forgiving: onlyOurs })).toEqual([1, 2]);
});

test('the next scan sees an edited key, and recursion is forgiven too', async () => {
  const book = aBook([{ key: ['ferry'], content: 'Run by the Wardens.' }, { key: ['toll'] }]);
  expect(await fired(book, 'ferries', { forgiving })).toEqual([0]);
  book.put(newEntry(1, { key: ['Warden'], content: '#1' }));
  expect(await fired(book, 'ferries', { forgiving })).toEqual([0, 1]);
});

test('"Why not?" and "Try it" give the verdict of the scan', async () => {
  const book = aBook([{ key: ['Hope'] }]);
  const prepared = { input: anInput(book, 'I hope so.', { forgiving }), ports: somePorts() };
  const rejection = { reason: 'everyday-word', key: 'Hope', words: 'hope' };
  expect((await whyNot(book.get(0), [], prepared)).obstacles).toEqual([rejection]);
  expect(await tryEntry(book.label, book.get(0).entry, 'I hope so.', prepared)).toEqual({ active: false, rejection });
});

test('the index misses no entry that its keys would let in', async () => {
  const word = fc.constantFrom(
    ...'Warden wolf Eldoria Hope city elves of silver Éowyn teleport Marlow ox 12'.split(' '),
  );
  const altered = fc
    .tuple(word, fc.nat(8), fc.nat(2), fc.constantFrom('', 'a', 'r', 'ia'), fc.constantFrom('', 's', "'s", 'ed'))
    .map(([text, at, cut, put, ending]) => text.slice(0, at) + put + text.slice(at + cut) + ending);
  const phrase = (maxLength: number) =>
    fc.array(fc.oneof(word, altered), { minLength: 1, maxLength }).map((words) => words.join(' '));
  let forgiven = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(phrase(2), { minLength: 8, maxLength: 12 }), phrase(5), async (keys, message) => {
      const book = aBook(
        keys.map((key) => ({ key: [key] })),
        { recursive_scanning: false },
      );
      const input = anInput(book, message, { forgiving });
      const { activations } = await scan(input, somePorts());
      const everyEntry = {
        appliesTo: () => true,
        mentionedIn: () => book.candidates(),
        find: (search, books) => forgiving.find(search, books),
      };
      expect(activations.map(({ entry }) => entry.uid)).toEqual(await fired(book, message, { forgiving: everyEntry }));
      forgiven += activations.filter(({ cause }) => cause.leniencies).length;
    }),
    { seed: 13, numRuns: 1500 },
  );
  expect(forgiven).toBeGreaterThan(50);
});
