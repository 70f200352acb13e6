import { useState } from 'preact/hooks';
import type { Entry } from '../../../../shared/lore/entry';
import type { Amended } from '../../../../shared/story/amend';
import type { Change } from '../../../../shared/story/change';
import { findQuote } from '../../../../shared/story/strike/find-quote';
import { sentenceChecksums, sentencesIn } from '../../../../shared/story/strike/sentences';
import { t } from '../../../host/translate';
import { Button } from '../../../ui/controls/button';
import { openDialog } from '../../../ui/dialogs/dialog';
import { ErrorNotice, Notice } from '../../../ui/display/notice';
import { useTask } from '../../../ui/hooks/use-task';
import type { StoryTracker } from '../story-tracker';
import { decide, rewrite } from './decisions';
import '../story.css';

interface MisfitProps {
  readonly tracker: StoryTracker;
  readonly amended: Amended<Entry>;
  /** The changes that `amended` was made from. */
  readonly changes: readonly Change[];
}

/** Flags the change that no longer fits its entry, if there is one, and offers to fix it. */
export function MisfitNotice({ tracker, amended: { entry, misfit }, changes }: MisfitProps) {
  const change = changes.find((one) => one.kind === 'amend' && one.amendment === misfit?.amendment);
  if (!misfit || change?.kind !== 'amend') return null;
  const fix = () =>
    openDialog({
      title: t`Fix the change to “${change.amendment.title}”`,
      content: (close) => <FixForm {...{ tracker, change, close }} content={entry.content} lost={misfit.lost} />,
    });
  const consequence =
    change === changes.at(-1)
      ? t`The change stays out of the prompt until you fix it.`
      : t`The change, and this entry’s later ones, stay out of the prompt until you fix it.`;
  return (
    <Notice tone="warning" actions={<Button onClick={fix}>{t`Fix`}</Button>}>
      {t`A change strikes out “${misfit.lost.join(' ')}”, which the entry no longer says.`} {consequence}
    </Notice>
  );
}

interface FixFormProps {
  readonly tracker: StoryTracker;
  readonly change: Change & { readonly kind: 'amend' };
  /** The entry's text, as the change meets it. */
  readonly content: string;
  readonly lost: readonly string[];
  close(): void;
}

function FixForm({ tracker, change, content, lost, close }: FixFormProps) {
  const { amendment } = change;
  const sentences = [...new Set(sentencesIn(content).map(({ text }) => text))];
  const stillFound = amendment.outdated
    .flatMap((quote) => sentencesIn(quote).map(({ text }) => text))
    .filter((quote) => findQuote(content, quote));
  const [struck, setStruck] = useState(sentences.filter((sentence) => stillFound.includes(sentence)));
  const task = useTask();

  const toggle = (sentence: string) =>
    setStruck(struck.includes(sentence) ? struck.filter((other) => other !== sentence) : [...struck, sentence]);
  const save = async () => {
    const outdated = [...struck, ...stillFound.filter((quote) => !sentences.includes(quote))];
    if (outdated.length > 0 || amendment.addition !== '') {
      await rewrite(tracker, change, {
        ...change,
        amendment: { ...amendment, outdated, seen: sentenceChecksums(content) },
      });
    } else await decide(tracker, [change], change.status === 'proposed' ? 'dismiss' : 'undo');
    close();
  };
  return (
    <div class="rf-stack">
      <p>{t`It struck out: “${lost.join(' ')}”`}</p>
      {amendment.addition && <p class="rf-story-text">{t`It adds: “${amendment.addition}”`}</p>}
      <fieldset class="rf-story-sentences">
        <legend>{t`Tick what the story has made untrue, if anything.`}</legend>
        {sentences.map((sentence) => (
          <label key={sentence}>
            <input type="checkbox" checked={struck.includes(sentence)} onChange={() => toggle(sentence)} />
            {struck.includes(sentence) ? <del>{sentence}</del> : <span>{sentence}</span>}
          </label>
        ))}
      </fieldset>
      <ErrorNotice error={task.error} />
      <div class="rf-actions">
        <Button onClick={close}>{t`Cancel`}</Button>
        <Button variant="primary" busy={task.busy} onClick={() => task.run(save)}>{t`Save`}</Button>
      </div>
    </div>
  );
}
