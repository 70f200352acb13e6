import { isStoryMessage } from '../../../../shared/lore/message';
import { USUAL_RECAP } from '../../../../shared/story/catch-up/estimate';
import { outlineOf } from '../../../../shared/story/chapters/outline';
import { chaptersDue, nextChapter } from '../../../../shared/story/chapters/roll-up';
import { unreadIds } from '../../../../shared/story/proposals/read-marks';
import { rangedScenes, type Scene } from '../../../../shared/story/scenes/scene';
import type { MessageRange } from '../../../../shared/story/story-messages';
import { chatMessages } from '../../../host/chat/chat';
import { t } from '../../../host/translate';
import { findChangesIn, readMarksOf } from '../changes/find-changes';
import { outlineIn } from '../chapters/story-outline';
import { writeChapters } from '../chapters/write-chapters';
import type { JobOptions } from '../model-jobs';
import type { OpenStory } from '../open-story';
import { prepareRecap } from '../scenes/recaps';
import type { StoryTracker } from '../story-tracker';
import type { CatchUpJob } from './job';

/** A piece of a catch-up whose result is stored as soon as it is done. */
export interface CatchUpStep {
  readonly key: string;
  readonly label: string;
  /** Reads all that it needs from the chat before it first waits, so the user may then switch chats. */
  run(options: JobOptions): Promise<unknown>;
}

type Work = Pick<CatchUpJob, 'recaps' | 'changes' | 'lastId'>;

export const hasStory = ({ first, last }: MessageRange): boolean =>
  chatMessages()
    .slice(first, last + 1)
    .some(isStoryMessage);

/** What the job has left to do, in order. Of the chapters only the next is known, since each builds on those before. */
export function stepsLeft(tracker: StoryTracker, open: OpenStory, { recaps, changes, lastId }: Work): CatchUpStep[] {
  const scenes = rangedScenes(open.story.scenes, open.anchors.value).filter(({ last }) => last <= lastId);
  const unread = changes ? unreadIds(chatMessages(), readMarksOf(open)) : [];

  const recap = (scene: Scene, { first, last }: MessageRange): CatchUpStep => ({
    key: `recap ${scene.id}`,
    label: t`Recapping messages ${first} to ${last}`,
    run: (options) => prepareRecap(tracker, open, chatMessages().slice(first, last + 1))(scene, options),
  });
  const search = ({ first, last }: MessageRange): CatchUpStep[] => {
    if (!unread.some((id) => id >= first && id <= last)) return [];
    const run: CatchUpStep['run'] = (options) =>
      findChangesIn(tracker, open, { first, last }, { ...options, review: true, quiet: true });
    return [{ key: `search ${first}`, label: t`Looking for changes in messages ${first} to ${last}`, run }];
  };
  const chapter = recaps && nextChapter(outlineIn(open));
  return [
    ...scenes.flatMap(({ scene, ...range }) => [
      ...(recaps && scene.recap === '' && hasStory(range) ? [recap(scene, range)] : []),
      ...search(range),
    ]),
    ...search({ first: (scenes.at(-1)?.last ?? -1) + 1, last: lastId }),
    ...(chapter
      ? [
          {
            key: `chapter ${chapter[0]?.start} ${chapter.at(-1)?.end}`,
            label: t`Writing a chapter`,
            run: (options: JobOptions) => writeChapters(tracker, open, 1, options),
          },
        ]
      : []),
  ];
}

/** As `stepsLeft`, with every chapter counted that will be due once the scenes have their recaps. */
export function countStepsLeft(tracker: StoryTracker, open: OpenStory, work: Work): number {
  const ofScenes = stepsLeft(tracker, open, work).filter(({ key }) => !key.startsWith('chapter')).length;
  if (!work.recaps) return ofScenes;
  const { story, anchors, chapters, order } = open;
  const recapped = story.scenes.map((scene) =>
    (anchors.value.get(scene.source.anchor) ?? Infinity) <= work.lastId ? { ...scene, recap: USUAL_RECAP } : scene,
  );
  return ofScenes + chaptersDue(outlineOf(recapped, chapters, order)).length;
}
