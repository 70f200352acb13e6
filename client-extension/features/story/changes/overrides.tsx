import { partition } from 'lodash-es';
import { entryTitle } from '../../../../shared/lore/entry';
import { changeTitle } from '../../../../shared/story/change';
import { inStoryOrder } from '../../../../shared/story/overlay';
import { chatMessages } from '../../../host/chat/chat';
import { t } from '../../../host/translate';
import { IconButton } from '../../../ui/controls/button';
import { Paged } from '../../../ui/controls/paged';
import { Badge } from '../../../ui/display/badge';
import { EmptyState } from '../../../ui/display/empty-state';
import type { StoryProps } from '../story-props';
import { Override } from './override';

export function Overrides({ tracker, open }: StoryProps) {
  const { library, windowLocation } = tracker.app;
  const entries = [...open.appliedByEntry].reverse().flatMap(([name, all]) => {
    const changes = inStoryOrder(all, open.order);
    const target = changes[0]?.target;
    const stored = target && open.storedEntry(target.book, target.uid);
    return target && stored && !open.isRewound(target) ? [{ name, target, stored, changes }] : [];
  });

  if (entries.length === 0) {
    const hint = t`What you accept under Review appears here. It holds for this campaign alone, and leaves your books as you wrote them.`;
    return <EmptyState icon="fa-code-branch" title={t`The story has changed nothing yet`} hint={hint} />;
  }
  const misfits = new Set(open.misfits(chatMessages()).map(({ amendment }) => amendment.title));
  const misfitsFirst = partition(entries, ({ changes }) => changes.some((change) => misfits.has(changeTitle(change))));
  return (
    <div class="rf-stack">
      <Paged items={misfitsFirst.flat()}>
        {(shown) =>
          shown.map(({ name, ...override }) => (
            <section key={name} class="rf-card rf-stack" aria-label={entryTitle(override.stored)}>
              <div class="rf-row">
                <h3 class="rf-story-heading">{entryTitle(override.stored)}</h3>
                <Badge>{library.books.value.find(({ uuid }) => uuid === override.target.book)?.name}</Badge>
                <IconButton
                  icon="fa-book-open"
                  label={t`Open the entry`}
                  onClick={() => {
                    windowLocation.value = { tab: 'books', ...override.target };
                  }}
                />
              </div>
              <Override {...{ tracker, open, ...override }} />
            </section>
          ))
        }
      </Paged>
    </div>
  );
}
