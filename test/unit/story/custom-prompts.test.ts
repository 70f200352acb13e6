import { expect, onTestFinished, test, vi } from 'vitest';
import { findChangesNow } from '../../../client-extension/features/story/changes/find-changes';
import { draftEntry } from '../../../client-extension/features/story/generate/generate';
import { endScene } from '../../../client-extension/features/story/scenes/scene-breaks';
import { storySettings } from '../../../client-extension/features/story/settings';
import { VEX } from './builders';
import { aCampaignChat } from './campaign-chat';

vi.mock('../../../client-extension/host/models/ask-model', () => import('../../support/fake-ask-model'));

const request = { type: 'oath', name: 'Vex', focus: '' };

test('each job is asked for with the prompt that the user wrote for it', async () => {
  const { tracker, reply, asked, questions, stored } = await aCampaignChat();
  for (const [job, prompt] of Object.entries(storySettings().prompts)) {
    prompt.value = `My own ${job} prompt.`;
    onTestFinished(() => void Object.assign(prompt, { value: '' }));
  }
  await reply('a');

  const writing = draftEntry(tracker, { request: { ...request, type: 'npc' } });
  (await asked(1)).answer(VEX);
  await writing;
  const searching = findChangesNow(tracker);
  (await asked(2)).answer([]);
  await searching;
  await endScene(tracker, {});
  (await asked(3)).answer('They crossed.');
  await expect.poll(stored).toMatchObject({ scenes: [{ recap: 'They crossed.' }] });

  const openings = questions.map(({ system }) => system.split('\n')[0]);
  expect(openings).toEqual(['My own entry prompt.', 'My own changes prompt.', 'My own recap prompt.']);
});

test("the user's entity types take the place of the built-in ones, with their flags", async () => {
  const { tracker, asked } = await aCampaignChat({ entityTypes: 'ship\n\nOath(entry:constant)' });
  const writing = draftEntry(tracker, { request });
  (await asked(1)).answer(VEX);
  expect((await writing).draft).toMatchObject({ type: 'oath', constant: true });
  await expect(draftEntry(tracker, { request: { ...request, type: 'npc' } })).rejects.toThrow('are: ship, oath.');
});
