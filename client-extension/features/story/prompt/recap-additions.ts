import { sumBy } from 'lodash-es';
import type { Message } from '../../../../shared/lore/message';
import { FIXED_POSITIONS } from '../../../../shared/lore/position';
import { allParts, type StoryPart } from '../../../../shared/story/chapters/outline';
import { type RecapText, relevantRecaps, storySoFar } from '../../../../shared/story/chapters/story-so-far';
import { estimateTokensHigh } from '../../../../shared/story/model/token-limits';
import { runningRecap } from '../../../../shared/story/scenes/running-recap';
import type { PromptAddition } from '../../../generation/generation-api';
import { nameExpander } from '../../../host/chat/names';
import { t } from '../../../host/translate';
import { outlineIn } from '../chapters/story-outline';
import type { OpenStory } from '../open-story';
import { storySettings } from '../settings';
import type { RecapDetail, RecordedRecap } from './recap-detail';
import { RecapIndex } from './recap-index';

const STORY_SO_FAR_SHARE = 2 / 3;

const indexes = new WeakMap<OpenStory, RecapIndex>();

function addition(kind: 'recap' | 'relevant-recap', label: string, text: string, detail: RecapDetail): PromptAddition {
  return {
    kind,
    label,
    text,
    detail,
    position: FIXED_POSITIONS.afterCharacter,
    ...(kind === 'recap' && { stable: true }),
  };
}

export async function recapAdditions(open: OpenStory, messages: readonly Message[]): Promise<PromptAddition[]> {
  const { tellWholeStory, recapTokens } = storySettings();
  return (tellWholeStory.peek() ? wholeStory : latestRecaps)(open, messages, recapTokens.peek());
}

function latestRecaps(open: OpenStory, messages: readonly Message[], tokens: number): PromptAddition[] {
  const named = nameExpander();
  const scenes = open.scenes(messages).filter(({ recap }) => recap !== '');
  const running = runningRecap(
    scenes.map(({ title, recap }) => ({ title: named(title), recap: named(recap) })),
    tokens,
  );
  if (!running) return [];
  const { count, text } = running;
  const recaps = scenes.slice(-count).map(({ id }) => ({ kind: 'scene', id, why: 'latest' }) as const);
  const label = count === 1 ? t`Recap of 1 scene` : t`Recap of ${count} scenes`;
  return [addition('recap', label, text, { recaps, leftOut: scenes.length - count })];
}

/** Two additions, so that the story so far can stay in a cached prompt while the relevant recaps change. */
async function wholeStory(open: OpenStory, messages: readonly Message[], tokens: number): Promise<PromptAddition[]> {
  const outline = outlineIn(open, messages);
  // A budget too small to divide goes to the story so far.
  const soFar = storySoFar(outline, Math.floor(tokens * STORY_SO_FAR_SHARE)) ?? storySoFar(outline, tokens);
  if (!soFar) return [];
  const told = soFar.told.map(({ part }) => part);
  const recaps = recorded(soFar, (part) => ({ why: part === outline.at(-1) ? 'latest' : 'outline' }));
  const leftOut = sceneCount(outline) - sceneCount(told);
  const additions = [addition('recap', t`The story so far`, soFar.text, { recaps, leftOut })];

  const index = indexes.get(open) ?? new RecapIndex();
  indexes.set(open, index);
  const parts = allParts(outline);
  const { scores, wordsFor } = await index.search(parts, messages);
  for (const { part, shortened } of soFar.told) if (!shortened) scores.delete(part);
  const relevant = relevantRecaps(scores, tokens - estimateTokensHigh(soFar.text));
  if (!relevant) return additions;
  const detail = { recaps: recorded(relevant, (part) => ({ why: 'relevant', words: wordsFor(part) })) };
  return [...additions, addition('relevant-recap', t`Recaps that bear on this reply`, relevant.text, detail)];
}

function sceneCount(parts: readonly StoryPart[]): number {
  return sumBy(allParts(parts), ({ kind }) => Number(kind === 'scene'));
}

function recorded({ told }: RecapText, reason: (part: StoryPart) => Pick<RecordedRecap, 'why' | 'words'>) {
  return told.map(({ part, shortened }) => ({
    kind: part.kind,
    id: part.id,
    ...reason(part),
    ...(shortened && { shortened }),
  }));
}
