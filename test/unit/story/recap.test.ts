import fc from 'fast-check';
import { expect, test } from 'vitest';
import { estimateTokensHigh, splitByTokens } from '../../../shared/story/model/token-limits';
import { writeRecap } from '../../../shared/story/scenes/recap';
import { runningRecap } from '../../../shared/story/scenes/running-recap';
import { sceneStart } from '../../../shared/story/scenes/scene';
import { aJobContext, aSource } from './builders';

const recap = (context, scene) =>
  writeRecap(
    { title: '', description: '', messages: ['Wren: Hello.'], entries: [], ...scene },
    context.model,
    context.prompts,
  );

test('the model is told which lore was active, and its strategy mix', async () => {
  const context = aJobContext(['**Title:** The Crossing\n**Recap:** They crossed.']);
  const entries = [
    { uid: 1, comment: 'Tides', strategy: 'constant', content: 'Tides run twice a day.' },
    { uid: 2, comment: 'Mara', strategy: 'normal' },
    { uid: 3, comment: 'Ferry', strategy: 'normal' },
  ];
  expect(await recap(context, { entries })).toEqual({ title: 'The Crossing', text: 'They crossed.' });
  expect(context.asked[0].prompt).toMatch(/1 constant.*2 normal.*\n- Tides \(constant\): Tides run twice a day/);
});

test.each(['They crossed.', 'Title: The Crossing\n\nThey crossed.'])('the prose %j is a recap', async (reply) => {
  expect((await recap(aJobContext([reply]))).text).toBe('They crossed.');
});

test('a recap is not made of its labels alone', async () => {
  await expect(recap(aJobContext(['Title: The Crossing\nRecap:']))).rejects.toThrow('has no recap');
});

test('a scene longer than the context is recapped in parts, even by a wordy model, and no message is skipped', async () => {
  const messages = Array.from({ length: 120 }, (_, n) => `Wren: step-${n}. ${'We walk on. '.repeat(20)}`);
  const context = aJobContext(['They walked. '.repeat(400)], { contextTokens: 2048 });
  await recap(context, { messages });
  const shown = context.asked.map(({ prompt }) => prompt).join();
  expect(messages.filter((message) => !shown.includes(message))).toEqual([]);
  expect(context.asked.every((q) => estimateTokensHigh(q.system + q.prompt) + q.replyTokens <= 2048)).toBe(true);
  expect(context.asked.at(-1).prompt).toContain('joined into one\n');
});

test('splitting loses no text, breaks no character and overfills no part', () => {
  const texts = fc.array(fc.string({ unit: 'grapheme', maxLength: 200, size: 'max' }));
  const property = fc.property(texts, fc.integer({ min: 20, max: 200 }), (given, tokens) => {
    const parts = splitByTokens(given, tokens);
    expect(parts.flat().join('')).toBe(given.join(''));
    expect(parts.flat().every((piece) => piece.isWellFormed())).toBe(true);
    expect(parts.every((part) => estimateTokensHigh(part.join('\n')) <= tokens)).toBe(true);
  });
  fc.assert(property, { seed: 6, numRuns: 100 });
});

test('the running recap keeps the latest scenes that fit, in story order', () => {
  const scenes = ['One', 'Two', 'Three'].map((title) => ({ title, recap: 'Something happened there.' }));
  const { text } = runningRecap(scenes, 35);
  expect(text).toMatch(/^The story so far:\nTwo: .*\nThree: .*$/);
  expect(
    estimateTokensHigh(runningRecap([{ title: '', recap: 'On and on. '.repeat(99) }], 35).text),
  ).toBeLessThanOrEqual(35);
});

test('a scene starts after the last break before it that is still in the chat', () => {
  const scenes = ['a', 'b', 'swiped away', 'c'].map((anchor) => ({ source: aSource(anchor) }));
  const anchors = new Map(Object.entries({ a: 2, b: 6, c: 12 }));
  expect([2, 6, 9, 14].map((last) => sceneStart(scenes, anchors, last))).toEqual([0, 3, 7, 13]);
});
