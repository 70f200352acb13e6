import { t } from '../../../host/translate';
import type { AdditionProps } from '../../../slots';
import { Button } from '../../../ui/controls/button';
import { listInQuotes } from '../../../ui/wording/verdict-words';
import { chapterTitle } from '../chapters/story-outline';
import type { OpenStory } from '../open-story';
import { sceneTitle } from '../scenes/ended-scene';
import type { StoryTracker } from '../story-tracker';
import { showStoryView } from '../story-view';
import type { RecapDetail, RecordedRecap } from './recap-detail';
import '../story.css';

/** The lore dialog's list of the recaps that entered a prompt, each with why. */
export function RecapRows({ tracker, addition, hidesText, beforeOpening }: AdditionProps & { tracker: StoryTracker }) {
  const { recaps = [], leftOut = 0 } = (addition.detail ?? {}) as Partial<RecapDetail>;
  const showScenes = () => {
    beforeOpening();
    showStoryView(tracker.app, 'scenes');
  };
  return (
    <>
      {recaps.map((recorded) => {
        const { title, recap } = present(tracker.open.value, recorded);
        return (
          <details key={`${recorded.kind} ${recorded.id}`} class="rf-story-recap-row">
            <summary>
              {title} <span class="rf-hint">· {whyWords(recorded)}</span>
            </summary>
            {!hidesText && <p class="rf-story-text">{recap}</p>}
            <Button variant="quiet" icon="fa-clapperboard" onClick={showScenes}>{t`Open Scenes`}</Button>
          </details>
        );
      })}
      {leftOut > 0 && <p class="rf-hint">{t`Earlier scenes that did not fit the recap budget: ${leftOut}.`}</p>}
    </>
  );
}

/** The record holds no text, so this is the recap as it is now. */
function present(open: OpenStory | undefined, { kind, id }: RecordedRecap): { title: string; recap: string } {
  const scene = kind === 'scene' && open?.story.scenes.find((one) => one.id === id);
  if (scene) return { title: sceneTitle(scene), recap: scene.recap };
  const chapter = kind === 'chapter' && open?.chapters.find((one) => one.id === id);
  if (chapter) return { title: chapterTitle(chapter), recap: chapter.recap };
  return { title: kind === 'scene' ? t`A scene that is gone` : t`A chapter that is gone`, recap: '' };
}

function whyWords({ kind, why, words = [], shortened }: RecordedRecap): string {
  const reason = {
    latest: t`One of the latest scenes`,
    outline: kind === 'chapter' ? t`A chapter, in place of its scenes` : t`A scene of the story so far`,
    relevant: t`The chat mentions ${listInQuotes(words)}`,
  }[why];
  return shortened ? `${reason} · ${t`Shortened to fit`}` : reason;
}
