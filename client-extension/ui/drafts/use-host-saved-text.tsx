import { useEffect } from 'preact/hooks';
import { randomId } from '../../../shared/text/random-id';
import { t } from '../../host/translate';
import { Button } from '../controls/button';
import { Notice } from '../display/notice';
import { TextDiff } from '../display/text-diff';
import { draftNamed } from './drafts';

const THIS_PAGE = randomId();

/**
 * Backs up a text that SillyTavern saves, as a setting or with the chat. SillyTavern saves after a delay and does not
 * say whether it could, so the draft stays until a later page load finds the text stored. If that finds another text,
 * `notice` offers the draft.
 */
export function useHostSavedText(name: string, value: string, store: (text: string) => void) {
  const draft = draftNamed<{ text: string; page: string }>(name);
  const typed = draft.value;
  const discard = () => {
    draft.value = undefined;
  };
  const onChange = (text: string) => {
    store(text);
    draft.value = { text, page: THIS_PAGE };
  };
  useEffect(() => {
    if (typed?.text === value && typed.page !== THIS_PAGE) discard();
  }, [typed, value]);

  const notice = typed && typed.text !== value && (
    <Notice tone="warning">
      <div class="rf-stack">
        <p>{t`This is not what you last typed here, which may not have been saved.`}</p>
        <TextDiff before={value} after={typed.text} />
        <div class="rf-actions">
          <Button onClick={discard}>{t`Discard`}</Button>
          <Button onClick={() => onChange(typed.text)}>{t`Restore what I typed`}</Button>
        </div>
      </div>
    </Notice>
  );
  return { field: { value, onChange }, notice, discard };
}
