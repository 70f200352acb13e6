import { describe, expect, test } from 'vitest';
import { whyNot } from '../../../shared/engine/explain/why-not';
import { firingsInStory } from '../../../shared/fragments/conditions/firings';
import { aBook, anInput, fired, somePorts } from '../../support/engine';
import { PlayedChat } from '../../support/played-chat';

describe.each(['sillytavern', 'roleforge'])('under %s rules, an entry that waits for its fragment', (rules) => {
  const at = (percent) => ({ fragmentProgress: new Map([['0 Book', percent]]) });

  test.each([
    ['speculative', 1],
    ['partial', 34],
    ['confirmed', 67],
    ['complete', 100],
  ])('to be %s enters at %i percent, and not where progress is unknown', async (requiredCertainty, percent) => {
    const book = aBook([{ constant: true, requiredCertainty }], { rules });
    expect(await fired(book, ['Hello'])).toEqual([]);
    expect(await fired(book, ['Hello'], at(percent - 1))).toEqual([]);
    expect(await fired(book, ['Hello'], at(percent))).toEqual([0]);
  });

  test('is brought in by neither a pin nor forcing, and gives away nothing', async () => {
    const book = aBook([{ key: ['Thrale'], delay: 9, requiredCertainty: 'partial' }], { rules });
    const ref = { book: 'Book', uid: 0 };
    const pushed = { steering: [{ ...ref, mode: 'pinned' }], externalActivations: [{ ...ref, reason: 'forced' }] };
    expect(await fired(book, ['Thrale'], pushed)).toEqual([]);
    const { obstacles } = await whyNot(book.get(0), [], { input: anInput(book, ['Hello']), ports: somePorts() });
    expect(obstacles).toEqual([{ reason: 'awaits-fragment', required: 'partial' }]);
    const chat = new PlayedChat(book);
    await chat.say('Thrale');
    expect(chat.record.detail.misses).toEqual([]);
  });
});

describe('an awaited entry', () => {
  const aChat = () => new PlayedChat(aBook([{ key: ['bell'] }]));
  const firings = (chat, { anchors = [], inherited = [], name = 'Book' } = {}) =>
    firingsInStory([{ bookUuid: 'uuid', uid: 0, anchors, fired: false }], {
      messages: chat.messages,
      inherited,
      bookOf: () => ({ id: 'Book', name }),
    }).map(({ anchor }) => anchor);

  test('has fired from its reply on, and not while that is being swiped or once it is deleted', async () => {
    const chat = aChat();
    await chat.say('Hello');
    expect(firings(chat)).toEqual([]);
    await chat.say('The bell');
    const anchors = [chat.record.id];
    expect(firings(chat)).toEqual(anchors);
    const swiping = chat.copy();
    swiping.messages.at(-1).swipe_id = 1;
    expect(firings(swiping, { anchors })).toEqual([]);
    chat.messages.pop();
    expect(firings(chat, { anchors })).toEqual([]);
    expect(firings(chat, { anchors, inherited: anchors })).toEqual(anchors);
  });

  test('has not fired if its text did not reach the model', async () => {
    const chat = Object.assign(aChat(), { unplaced: 'note-off' });
    await chat.say('The bell');
    expect(firings(chat)).toEqual([]);
  });

  test('is found in a record that has lost its detail, and stays fired when its book is renamed', async () => {
    const chat = aChat();
    await chat.say('The bell');
    const anchors = [chat.record.id];
    await chat.presence(Array(21).fill('Hello'));
    expect(firings(chat)).toEqual(anchors);
    expect(firings(chat, { anchors, name: 'Renamed' })).toEqual(anchors);
  });
});
