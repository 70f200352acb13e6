import { useMemo, useState } from 'preact/hooks';
import type { ActiveBook } from '../../../../shared/engine/scan-input';
import { recordBefore } from '../../../../shared/record/recorded-entries';
import type { GenerationService } from '../../../generation/generation';
import { chatSteering } from '../../../generation/plan/chat-steering';
import { chatMessages, isReplyUnderWay } from '../../../host/chat/chat';
import { onTypingPaused, typedMessage } from '../../../host/chat/message-box';
import { useAbortableEffect } from '../../../ui/hooks/use-abortable-effect';
import { useLoaded } from '../../../ui/hooks/use-loaded';
import { previewRecord } from '../preview-record';
import { liveGroups } from './live-groups';

const PAUSE_MS = 250;

const typedText = (): string => typedMessage().mes.trim();

/** Previews the next reply whenever the typing pauses, or the books or the pins change. */
export function useLivePreview(generation: GenerationService, books: readonly ActiveBook[] | undefined) {
  const [inBox, setText] = useState(typedText);
  // A slash command never becomes a message. Once it has run, it may have forced an entry or set a variable.
  const isCommand = inBox.startsWith('/');
  const text = isCommand ? '' : inBox;
  useAbortableEffect(
    (signal) => {
      setText(typedText());
      // A generation changes the chat under a scan. When it is over the books load again, and this catches up.
      onTypingPaused(() => isReplyUnderWay() || setText(typedText()), PAUSE_MS, signal);
    },
    [books],
  );

  const steering = JSON.stringify(chatSteering());
  // The blank message pushes the oldest one out of the scan depth, as any typed message will.
  const blank = useMemo(() => books && previewWith('', books, generation), [books, steering, isCommand, generation]);
  return useLoaded(async () => {
    if (!books || !blank) return undefined;
    const [without, typed] = await Promise.all([blank, text === '' ? blank : previewWith(text, books, generation)]);
    const last = recordBefore(typed.messages, typed.replyAt);
    return { preview: typed, groups: liveGroups(typed.record, without.record, last), isTyping: text !== '' };
  }, [blank, text]);
}

function previewWith(mes: string, books: readonly ActiveBook[], generation: GenerationService) {
  return previewRecord([...chatMessages(), { ...typedMessage(), mes }], books, generation);
}
