import { FIXED_POSITIONS } from '../../../shared/lore/position';
import { runningRecap } from '../../../shared/story/running-recap';
import type { Contributor } from '../../generation/generation-api';
import { t } from '../../host/translate';
import type { Chronicle } from './chronicle';
import { openingOf, sceneHeading } from './scene-heading';
import { storySettings } from './settings';

export function storyContributor(chronicle: Chronicle): Contributor {
  const { injectRecap, recapTokens } = storySettings();
  return {
    name: t`Story`,
    ready: () => chronicle.ready(),
    loaded: () => chronicle.open.peek() !== undefined,

    overrides({ messages, dryRun }) {
      const open = chronicle.open.peek();
      if (open) return open.overrides(messages);
      if (dryRun) return new Map();
      throw new Error(chronicle.loadError.peek() ?? t`The campaign's changes have not loaded yet.`);
    },

    scene({ messages }) {
      return sceneHeading(openingOf(chronicle.open.peek()?.story.scenes ?? [], messages)).description;
    },

    passages({ messages }) {
      const open = injectRecap.peek() ? chronicle.open.peek() : undefined;
      const recap = open && runningRecap(open.scenes(messages), recapTokens.peek());
      if (!recap) return [];
      const label = recap.count === 1 ? t`Recap of 1 scene` : t`Recap of ${recap.count} scenes`;
      return [{ kind: 'recap', label, text: recap.text, position: FIXED_POSITIONS.afterCharacter }];
    },
  };
}
