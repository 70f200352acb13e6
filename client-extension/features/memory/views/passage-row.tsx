import { wordsFound } from '../../../../shared/memory/search-story';
import type { IndexedPassage } from '../../../../shared/memory/story-index';
import { isReplyUnderWay } from '../../../host/chat/chat';
import { jumpToMessage, openChatFile } from '../../../host/chat/open-chat';
import { reportFailure } from '../../../host/page/toasts';
import { t } from '../../../host/translate';
import { IconButton } from '../../../ui/controls/button';
import { Badge } from '../../../ui/display/badge';
import { Highlighted } from '../../../ui/display/highlighted';
import type { IndexedStory, StoryReader } from '../recall/story-reader';
import './memory.css';

export interface RowContext {
  readonly story: IndexedStory;
  readonly reader: StoryReader;
  readonly hidesText?: boolean;
  /** Closes whatever covers the chat. */
  beforeOpening(): void;
}

async function goTo(
  { message: { chat, messageId } }: IndexedPassage,
  { story, beforeOpening }: RowContext,
): Promise<void> {
  const earlier = story.earlier.find(({ name }) => name === chat);
  if (earlier && isReplyUnderWay()) throw new Error(t`That message is in another chat. Wait for the reply to end.`);
  beforeOpening();
  if (earlier) await openChatFile(earlier);
  await jumpToMessage(messageId);
}

interface PassageRowProps {
  readonly passage: IndexedPassage;
  readonly context: RowContext;
  /** The words that found the passage, which are marked in it. */
  readonly query: string;
  readonly note?: string;
}

/** A list item for one passage, with who said it and when, and the buttons to pin it, forget it and go to it. */
export function PassageRow({ passage, context, query, note }: PassageRowProps) {
  const { indexed, chat, messageId, day } = passage.message;
  const mark = context.story.marks.get(passage);
  const toggle = (to: 'pinned' | 'forgotten') => ({
    'aria-pressed': mark === to,
    onClick: () => reportFailure(context.reader.mark(passage, mark === to ? 'none' : to)),
  });
  // Without a time of day, the date would be read as UTC and could show as the day before.
  const sent = day && new Date(`${day}T00:00`).toLocaleDateString(undefined, { dateStyle: 'medium' });
  const place = [`#${messageId}`, sent, chat && t`in “${chat}”`].filter(Boolean).join(' · ');
  return (
    <li class={mark === 'forgotten' ? 'rf-memory-forgotten' : undefined}>
      <div class="rf-memory-head">
        <span class="rf-grow">
          <strong>{indexed.name}</strong> <span class="rf-hint">{place}</span>{' '}
          {mark === 'pinned' && <Badge>{t`pinned`}</Badge>}
          {mark === 'forgotten' && <Badge>{t`forgotten`}</Badge>}
        </span>
        <IconButton icon="fa-thumbtack" label={t`Pin: always recall this`} {...toggle('pinned')} />
        <IconButton icon="fa-ban" label={t`Forget: never recall this`} {...toggle('forgotten')} />
        <IconButton
          icon="fa-arrow-right"
          label={t`Go to message ${messageId}`}
          onClick={() => reportFailure(goTo(passage, context))}
        />
      </div>
      {!context.hidesText && (
        <p class="rf-memory-text">
          <Highlighted text={passage.text} words={wordsFound(passage.text, query)} />
        </p>
      )}
      {note && <p class="rf-hint">{note}</p>}
    </li>
  );
}
