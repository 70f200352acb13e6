import { sortBy } from 'lodash-es';
import { timeSlices } from '../../../../shared/engine/time-slices';
import { indexTerms } from '../../../../shared/memory/terms';
import { type BreakScore, breakScores, proposeBreaks } from '../../../../shared/story/catch-up/propose-breaks';
import { rangedScenes, type Scene } from '../../../../shared/story/scenes/scene';
import type { MessageRange } from '../../../../shared/story/story-messages';
import { chatMessages } from '../../../host/chat/chat';
import type { OpenStory } from '../open-story';

export interface PlannedScene extends MessageRange {
  /** `proposed` ends at a break that is not stored yet, and `playing` is the scene being played, which has none. */
  readonly end: 'proposed' | 'playing' | Scene;
}

/** Scores every gap of the open chat, without holding the page up. */
export async function scoreBreaks(signal?: AbortSignal): Promise<BreakScore[]> {
  const pause = timeSlices(signal);
  const messages = [...chatMessages()];
  const terms: Set<string>[] = [];
  for (const { mes } of messages) {
    terms.push(new Set(indexTerms(mes)));
    await pause();
  }
  return breakScores(messages, terms, pause);
}

const isRecapped = ({ end }: PlannedScene) => typeof end === 'object' && end.recap !== '';

/** The open chat's scenes as they would be with these breaks. A break inside a scene that has a recap is ignored. */
export function plannedScenes(open: OpenStory | undefined, breaks: readonly number[]): PlannedScene[] {
  const stored = open ? rangedScenes(open.story.scenes, open.anchors.value) : [];
  const playing = { first: (stored.at(-1)?.last ?? -1) + 1, last: chatMessages().length - 1, end: 'playing' } as const;
  const whole: PlannedScene[] = [...stored.map(({ scene, ...range }) => ({ ...range, end: scene })), playing];
  return whole.flatMap((scene) => {
    const inside = isRecapped(scene)
      ? []
      : sortBy([...new Set(breaks)].filter((id) => id >= scene.first && id < scene.last));
    const ends = [...inside.map((last) => ({ last, end: 'proposed' }) as const), scene];
    return ends.map(({ last, end }, at) => ({ first: (inside[at - 1] ?? scene.first - 1) + 1, last, end }));
  });
}

/** Breaks for every stretch of the open chat that has no recap. */
export function proposedBreaks(open: OpenStory | undefined, scores: readonly BreakScore[], length: number): number[] {
  return plannedScenes(open, []).flatMap((scene) =>
    isRecapped(scene) ? [] : proposeBreaks(chatMessages(), scores, scene, length),
  );
}

export const needsRecap = (scene: PlannedScene): boolean => scene.end !== 'playing' && !isRecapped(scene);
