import { expect, test } from '../support/fixtures';

const ferry = {
  uid: 0,
  key: ['ferry'],
  keysecondary: [],
  content: 'The ferry sails at dusk.',
  order: 100,
  position: 0,
};

test('SillyTavern loads RoleForge without an error, and a native book still reaches the model', async ({ tavern }) => {
  await tavern.addNativeBook('Smoke', { entries: { 0: ferry } });
  const request = await tavern.say('When is the ferry?');
  expect(request.text).toContain(ferry.content);
  await expect(tavern.page.locator('script[src*="roleforge"]')).toBeAttached();
  expect(tavern.errors).toEqual([]);
});

for (const completion of ['chat', 'text'] as const) {
  test(`a streamed reply can be swiped and continued under ${completion} completion`, async ({ tavern, model }) => {
    await tavern.setCompletion(completion);
    await tavern.say('Hello.');
    await tavern.setStreaming(true);
    model.reply = 'The tide turns';
    await tavern.swipe();
    model.reply = ' at last.';
    await tavern.continue();
    expect((await tavern.messages()).map(({ mes }) => mes)).toEqual([
      'Come in and sit down.',
      'Hello.',
      expect.stringMatching(/^The tide turns +at last\.$/),
    ]);
  });
}

test('every member of a group answers, and the chat is still there after a reload', async ({ tavern }) => {
  await tavern.openGroup(['Marlow.png', await tavern.addCharacter({ name: 'Smoke' })]);
  await tavern.say('Hello.');
  await tavern.reload();
  expect((await tavern.messages()).slice(-2).map(({ name }) => name)).toEqual(['Marlow', 'Smoke']);
});
