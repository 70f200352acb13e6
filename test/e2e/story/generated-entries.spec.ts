import { expect, test } from '../../support/fixtures';
import { isOurs, setUpWorld, storyOf, VILLAIN } from './story-world';

const COMMAND = '/generate_lorebook type:npc name:Villain focus:Evil plans';
const LABELLED = `<think>Hm.</think>**Title:** Villain\n**Description:** ${VILLAIN.content}\n**Keywords:** ${VILLAIN.keywords}`;

for (const completion of ['chat', 'text'] as const) {
  test(`the command writes an entry into the campaign's own book under ${completion} completion`, async ({
    tavern,
    api,
    model,
  }) => {
    const { campaign } = await setUpWorld(tavern);
    await tavern.setCompletion(completion);
    model.reply = LABELLED;
    const uid = await tavern.run(COMMAND);
    expect(model.requests[0].text).toContain('Type: character\nName: Villain\nFocus: Evil plans');
    const [book] = (await api.get(`/campaigns/${campaign}`)).lorebooks;
    expect(await api.get(`/lorebooks/${book}/entries/${uid}`)).toMatchObject({ key: VILLAIN.keywords });
    expect((await tavern.say('A black barge!')).text).toContain(VILLAIN.content);
  });
}

test('the route has the open tab ask a chosen profile, and a failure stores nothing', async ({
  tavern,
  api,
  model,
  page,
}) => {
  const { canon } = await setUpWorld(tavern);
  await tavern.run('/model profile-model | /profile-create Scribe | /model chat-model');
  await tavern.run('/rf settings');
  await page.getByLabel('Model for RoleForge’s own calls').selectOption({ label: 'Scribe' });
  const generate = (prompt = COMMAND) => api.fetch('POST', `/lorebooks/${canon}/generate-entry`, { prompt });
  const refusal = async (response) => [response.status, (await response.json()).error.message];

  model.status = 429;
  expect(await refusal(await generate())).toEqual([503, expect.stringContaining('rate limit')]);
  model.status = 200;
  model.reply = JSON.stringify({ ...VILLAIN, keywords: ['Villain'] });
  expect(await refusal(await generate())).toEqual([422, expect.stringContaining('6 to 18')]);
  expect(model.requests).toHaveLength(3);
  expect(await api.get(`/lorebooks/${canon}/entries`)).toHaveLength(1);

  model.reply = JSON.stringify(VILLAIN);
  const made = await generate('type:quest name:Villain focus:{{setvar::fate::sealed}} and Mara');
  expect([made.status, await made.json()]).toMatchObject([201, { uid: 2, constant: true, content: VILLAIN.content }]);
  expect(model.requests.at(-1)).toMatchObject({
    body: { model: 'profile-model' },
    text: expect.stringContaining('runs the ferry'),
  });
  expect(await tavern.run('/getvar fate')).toBe('');
});

test('sixteen requests at once all finish, and the chat goes on meanwhile', async ({ tavern, api, model }) => {
  const { canon } = await setUpWorld(tavern);
  let letWrite = () => {};
  const chatHasAnswered = new Promise((resolve) => (letWrite = resolve));
  model.reply = async (request) => {
    if (!isOurs(request)) return 'The night goes on.';
    await chatHasAnswered;
    return JSON.stringify({ ...VILLAIN, title: /^Name: (.*)/m.exec(request.text)[1] });
  };
  const names = Array.from({ length: 16 }, (_, at) => `Smuggler ${at + 10}`);
  const answers = names.map((name) => api.post(`/lorebooks/${canon}/generate-entry`, { prompt: `name:${name}` }));
  await expect.poll(() => model.requests.length).toBe(1);
  await tavern.say('Is anyone there?');
  expect((await tavern.messages()).at(-1).mes).toBe('The night goes on.');

  letWrite();
  expect((await Promise.all(answers)).map(({ title_memo }) => title_memo)).toEqual(names);
  expect(await api.get(`/lorebooks/${canon}/entries`)).toHaveLength(17);
});

test('an entry written from selected text can be stopped, and rewinds with its message', async ({
  tavern,
  model,
  page,
}) => {
  const { campaign } = await setUpWorld(tavern);
  model.reply = 'Villain';
  await tavern.say('Who goes there?');
  const message = page.locator('.last_mes');
  await message.locator('.mes_text p').selectText();
  await message.locator('.extraMesButtonsHint').click();
  await message.getByRole('button', { name: 'Write a lore entry' }).click();
  await expect(page.getByRole('textbox', { name: 'Name' })).toHaveValue('Villain');

  model.reply = () => new Promise(() => {});
  await page.getByRole('button', { name: 'Write', exact: true }).click();
  await expect.poll(() => model.requests.filter(isOurs).length).toBe(1);
  await page.getByRole('dialog').getByRole('button', { name: 'Stop' }).click();
  expect((await storyOf(tavern, campaign)).changes).toEqual([]);

  model.reply = (request) => (isOurs(request) ? JSON.stringify(VILLAIN) : 'Nobody.');
  await page.getByRole('button', { name: 'Write', exact: true }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  expect((await tavern.say('The sluice.')).text).toContain(VILLAIN.content);
  await tavern.run('/del 2');
  await tavern.swipe();
  expect((await tavern.say('The sluice.')).text).not.toContain(VILLAIN.content);
});

test("the message box's Stop ends each command that waits for the model", async ({ tavern, api, model, page }) => {
  const { campaign, worldId } = await setUpWorld(tavern);
  await api.post(`/worlds/${worldId}/fragments?filename=Ledger.txt`, Buffer.from('The ferry sank at dawn.'));
  await tavern.run('/rf-decipher quiet=true Ledger');
  model.reply = () => new Promise(() => {});
  const stop = page.locator('#form_sheld .stscript_stop');

  for (const [at, command] of [COMMAND, '/rf-find-changes', '/rf-ask quiet=true What sank?'].entries()) {
    await page.locator('#send_textarea').fill(command);
    await page.locator('#send_but').click();
    await expect.poll(() => model.requests.length).toBe(at + 1);
    await stop.click();
    await expect(stop).toBeHidden();
  }
  expect(await storyOf(tavern, campaign)).toMatchObject({ changes: [], readings: [] });
  expect(await tavern.toasts('error')).toEqual([]);
});
