import { expectAccessible, press, topDialog } from '../../support/browser/dialogs';
import { libraryFiles } from '../../support/browser/page-library';
import { expect, test } from '../../support/fixtures';
import { addMessages, setContextSize } from '../cache/full-context';

const SEXTANT = 'I bury the sextant under the willow.';
const filler = (at) => `Watch ${at}. ${'The wind holds and the sea is grey. '.repeat(8)}`;
const story = Array.from({ length: 160 }, (_, at) => ({
  name: at % 2 ? 'Marlow' : 'Wren',
  is_user: at % 2 === 0,
  mes: { 2: SEXTANT, 159: 'Where did the sextant go?' }[at] ?? filler(at),
}));
/** It has two faults: no chance, and no position. */
const entries = {
  0: { uid: 0, comment: 'Ferry', key: ['ferry'], content: 'It sails at dusk.', useProbability: true, probability: 0 },
};

test('on a phone, a new user is led to offers that change nothing until taken, and switch back', async ({
  tavern,
  page,
  model,
  host,
}) => {
  const contextSize = await page.evaluate(() => SillyTavern.getContext().chatCompletionSettings.openai_max_context);
  await tavern.addNativeBook('Harbour', { entries });
  await addMessages(tavern, story);
  await tavern.setScreen('phone');
  await page.evaluate(() => delete SillyTavern.getContext().extensionSettings.roleforge.welcomed);
  await tavern.reload();
  await setContextSize(tavern, 4096);
  const files = libraryFiles(host);
  const offer = (name) => page.getByRole('article', { name });

  await page.locator('.toast', { hasText: 'what would help' }).tap();
  await expect(offer('Memory')).toContainText(/About 1\d\d of 161 messages no longer fit/);
  await expect(offer('Memory')).toContainText(SEXTANT);
  await expect(offer('Cheaper prompts')).toContainText(/cost about \d+% less/);
  await expect(offer('Broken entries')).toContainText('“Ferry”');
  await expect(offer('Faster scan')).toContainText('you would not notice');
  await expect(topDialog(page)).not.toContainText(/campaign|universe|world(?! info)/i);
  await expectAccessible(tavern);
  expect([model.requests, libraryFiles(host)]).toEqual([[], files]);
  expect(await tavern.run('/rf-memory')).toBe('off');

  for (const name of ['Turn on memory', 'Turn on the cache-friendly prompt', 'Fix 1 entry']) await press(page, name);
  await expect(offer('Broken entries').getByRole('button', { name: 'Undo the fix' })).toHaveAttribute(
    'aria-busy',
    'false',
  );
  await expect(offer('Broken entries')).toContainText('Broken entries fixed: 1 of 1.');
  await press(page, 'Close');
  const helped = await tavern.say('Is the sextant on the ferry?');
  for (const text of [SEXTANT, 'It sails at dusk.']) expect(helped.text).toContain(text);
  expect(await tavern.run('/rf-cache')).toBe('on');

  await tavern.run('/rf');
  for (const name of ['Turn off memory', 'Turn off the cache-friendly prompt', 'Undo the fix']) await press(page, name);
  await expect(offer('Broken entries').getByRole('button', { name: 'Fix 1 entry' })).toHaveAttribute(
    'aria-busy',
    'false',
  );
  await press(page, 'Close');
  const plain = await tavern.regenerate();
  for (const text of [SEXTANT, 'It sails at dusk.']) expect(plain.text).not.toContain(text);
  expect(await tavern.run('/rf-cache')).toBe('off');
  await setContextSize(tavern, contextSize);
  expect(tavern.errors).toEqual([]);
});
