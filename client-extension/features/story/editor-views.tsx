import { entryKey } from '../../../shared/engine/verdict';
import type { Change } from '../../../shared/story/change';
import { inStoryOrder } from '../../../shared/story/overlay';
import { t } from '../../host/translate';
import type { EntryProps } from '../../slots';
import { Button } from '../../ui/controls/button';
import { Badge } from '../../ui/display/badge';
import { ErrorNotice } from '../../ui/display/notice';
import { useTask } from '../../ui/hooks/use-task';
import type { Chronicle } from './chronicle';
import { promote } from './decisions';
import { Override } from './override';
import { SourceQuote } from './source-quote';

type Props = EntryProps & { readonly chronicle: Chronicle };

/** What the open chat's story has to do with an entry, if anything. */
function standingOf({ chronicle, book, entry }: Props) {
  const open = chronicle.open.value;
  const target = { book: book.uuid, uid: entry.uid };
  const all = open?.appliedByEntry.get(entryKey({ book: book.uuid, uid: entry.uid }));
  const stored = all && open?.stored(book.uuid, entry.uid);
  if (!open || !all || !stored) return undefined;
  const changes = inStoryOrder(all, open.order);
  const isRewound = open.isRewound(target);
  if (!isRewound && changes.length === 0) return undefined;
  return { open, target, stored, changes, isRewound, birth: all.find(({ kind }) => kind === 'new') };
}

export function EntryMark(props: Props) {
  const standing = standingOf(props);
  if (!standing) return null;
  if (standing.isRewound) {
    return <Badge title={t`The reply that it came from is not in the open chat’s story.`}>{t`Rewound`}</Badge>;
  }
  if (standing.birth) return <Badge tone="success" title={t`A model wrote this entry.`}>{t`Generated`}</Badge>;
  return <Badge tone="info" title={t`The open chat’s campaign has its own version.`}>{t`Overridden`}</Badge>;
}

export function EntrySection(props: Props) {
  const standing = standingOf(props);
  if (!standing) return null;
  const { chronicle } = props;
  const heading = t`In the story of ${chronicle.app.library.campaign.value?.name ?? ''}`;
  return (
    <section class="rf-card rf-stack" aria-label={heading}>
      <h3>{heading}</h3>
      {standing.isRewound && standing.birth ? (
        <Rewound chronicle={chronicle} birth={standing.birth} />
      ) : (
        <Override chronicle={chronicle} {...standing} />
      )}
    </section>
  );
}

function Rewound({ chronicle, birth }: { chronicle: Chronicle; birth: Change }) {
  const task = useTask();
  return (
    <>
      <p>{t`This entry stays out of the open chat’s prompts: the reply that it came from is not in that story.`}</p>
      <SourceQuote source={birth.source} />
      <ErrorNotice error={task.error} />
      <div class="rf-actions">
        <Button
          busy={task.busy}
          onClick={() => task.run(() => promote(chronicle, [birth]))}
        >{t`Keep it anyway`}</Button>
      </div>
    </>
  );
}
