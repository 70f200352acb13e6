import { openChatKey } from '../../../host/chat/chat';
import { canEmbed } from '../../../host/models/embeddings';
import { reportFailure } from '../../../host/page/toasts';
import { t } from '../../../host/translate';
import { bindSignal } from '../../../ui/controls/bind-signal';
import { SwitchField } from '../../../ui/controls/fields';
import { NumberField } from '../../../ui/controls/number-field';
import { BUDGET_RANGE, memoryBudget } from '../budget';
import { recallByMeaning } from '../recall/similar-passages';
import { changeMemory, isMemoryOn, onByDefault } from '../settings';

/** The open chat's switch and budget. */
export function ChatSwitch() {
  const isOn = isMemoryOn();
  if (openChatKey() === undefined) return null;
  return (
    <>
      <SwitchField
        label={t`Recall earlier messages in this chat`}
        hint={t`Messages that have left the prompt come back when they bear on the latest messages.`}
        value={isOn}
        onChange={(on) => reportFailure(changeMemory({ on }))}
      />
      {isOn && (
        <NumberField
          label={t`Budget, in tokens`}
          hint={t`Memories never take more than half of the context.`}
          value={memoryBudget()}
          onChange={(budget) => reportFailure(changeMemory({ budget }))}
          {...BUDGET_RANGE}
        />
      )}
    </>
  );
}

export function MemorySettings() {
  return (
    <div class="rf-stack">
      <ChatSwitch />
      <SwitchField
        label={t`Recall in every chat`}
        hint={t`Except where you have switched it off. To search the story, open “Recall” in the side panel.`}
        {...bindSignal(onByDefault())}
      />
      {canEmbed() && (
        <SwitchField
          label={t`Recall by meaning too`}
          hint={t`Sends the messages of chats with memory on to Vector Storage’s embedding source.`}
          {...bindSignal(recallByMeaning())}
        />
      )}
    </div>
  );
}
