import { FIXED_POSITIONS } from '../../../shared/lore/position';
import type { Misfit } from '../../../shared/story/amend';
import { runningRecap } from '../../../shared/story/scenes/running-recap';
import type { Contributor } from '../../generation/generation-api';
import { nameExpander } from '../../host/chat/names';
import { warnOnce } from '../../host/page/toasts';
import { t } from '../../host/translate';
import { lastBreakAnchor, sceneHeading } from './scenes/scene-heading';
import { storySettings } from './settings';
import type { StoryTracker } from './story-tracker';

/** Gives each generation the campaign's changed entries, the scene's description and the running recap. */
export function storyContributor(tracker: StoryTracker): Contributor {
  const { injectRecap, recapTokens } = storySettings();
  return {
    name: t`Story`,
    ready: () => tracker.ready(),
    loaded: () => tracker.open.peek() !== undefined,

    overrides({ messages, dryRun }) {
      const open = tracker.open.peek();
      if (open && !dryRun) warnOfMisfits(open.misfits(messages));
      if (open) return open.overrides(messages);
      if (dryRun) return new Map();
      throw new Error(tracker.loadError.peek() ?? t`The campaign's changes have not loaded yet.`);
    },

    scene({ messages }) {
      return sceneHeading(lastBreakAnchor(tracker.open.peek()?.story.scenes ?? [], messages)).description;
    },

    additions({ messages }) {
      const open = injectRecap.peek() ? tracker.open.peek() : undefined;
      const named = nameExpander();
      const scenes = open?.scenes(messages).map(({ title, recap }) => ({ title: named(title), recap: named(recap) }));
      const recap = scenes && runningRecap(scenes, recapTokens.peek());
      if (!recap) return [];
      const label = recap.count === 1 ? t`Recap of 1 scene` : t`Recap of ${recap.count} scenes`;
      return [{ kind: 'recap', label, text: recap.text, position: FIXED_POSITIONS.afterCharacter }];
    },
  };
}

function warnOfMisfits(misfits: readonly Misfit[]): void {
  for (const { amendment, lost } of misfits) {
    warnOnce(
      `misfit ${amendment.title} ${lost}`,
      t`A change that the story made to "${amendment.title}" no longer fits the entry, and stays out of the prompt. Mend it under Overrides in the Story tab.`,
    );
  }
}
