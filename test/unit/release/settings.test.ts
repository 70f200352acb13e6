import { omit } from 'lodash-es';
import { expect, test, vi } from 'vitest';
import * as fragments from '../../../client-extension/features/fragments/settings';
import { nativeBookSavedAt } from '../../../client-extension/features/record/native-edits';
import { storySettings } from '../../../client-extension/features/story/settings';
import { modelProfile } from '../../../client-extension/host/models/ask-model';
import { releasedJson } from '../../support/release';

/** The released settings that the fixture leaves at their defaults, each with another value. */
const OTHERS = {
  fragmentsInStory: false,
  fragmentEmbeddings: false,
  fragmentCollectionSources: { 'fragments-campaign-1': 'vllm' },
  storyFindAtBreak: true,
  storyFindRegularly: true,
  storyEntryPrompt: 'Write an entry.',
  storyFindingsPrompt: 'Find changes.',
  storyRecapPrompt: 'Write a recap.',
  modelProfile: 'profile-1',
  nativeBookSaves: [['Almanac', '2026-01-01T00:00:00.000Z']],
};

// `scansNativeBooks` and `masksEntryText` need the page: see the browser test of the release.
test('settings are read under their released names', () => {
  const extensionSettings = { roleforge: { ...releasedJson('settings.json'), ...OTHERS } };
  vi.stubGlobal('SillyTavern', { getContext: () => ({ extensionSettings }) });
  const story = storySettings();

  expect({
    fragmentsInStory: fragments.inStory().value,
    fragmentEmbeddings: fragments.searchByMeaning().value,
    fragmentGameMaster: fragments.gameMasterControls().value,
    fragmentBudget: fragments.storyBudget().value,
    fragmentPosition: fragments.storyPosition().value,
    fragmentCollectionSources: fragments.collectionSources().value,
    storyRecapAtBreak: story.recapAtBreak.value,
    storyInjectRecap: story.injectRecap.value,
    storyRecapTokens: story.recapTokens.value,
    storyFindAtBreak: story.findAtBreak.value,
    storyFindRegularly: story.findRegularly.value,
    storyFindEvery: story.findEvery.value,
    storySkipReview: story.skipReview.value,
    storyEntityTypes: story.entityTypes.value,
    storyEntryPrompt: story.prompts.entry.value,
    storyFindingsPrompt: story.prompts.changes.value,
    storyRecapPrompt: story.prompts.recap.value,
    modelProfile: modelProfile().value,
    nativeBookSaves: [['Almanac', nativeBookSavedAt('Almanac')]],
  }).toEqual(omit(extensionSettings.roleforge, 'scansNativeBooks', 'masksEntryText'));
});
