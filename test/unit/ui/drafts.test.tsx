/** @jsxImportSource preact */
import '../../support/document';
import '../../support/translation';
import { act, cleanup, fireEvent, render, screen } from '@testing-library/preact';
import { afterEach, expect, test, vi } from 'vitest';
import { TextArea } from '../../../client-extension/ui/controls/fields';
import { prompt } from '../../../client-extension/ui/dialogs/ask';
import { CancelButton, DraftNotice } from '../../../client-extension/ui/drafts/draft-notice';
import { DRAFTS_KEPT, draftNamed, draftNames } from '../../../client-extension/ui/drafts/drafts';
import { useFormDraft } from '../../../client-extension/ui/drafts/use-form-draft';
import { useHostSavedText } from '../../../client-extension/ui/drafts/use-host-saved-text';
import { aBrowser } from './browser-storage';

vi.mock('../../../client-extension/ui/dialogs/dialog', () => ({
  openDialog: ({ content }) => ({ closed: new Promise((close) => render(content(close))) }),
}));
afterEach(cleanup);

const field = () => screen.getByRole('textbox');
const type = (value) => fireEvent.input(field(), { target: { value } });
const press = (name) => fireEvent.click(screen.getByRole('button', { name }));
const notice = () => screen.queryByRole('status')?.textContent;

function Form({ recap }) {
  const draft = useFormDraft('scene:1', { recap });
  return (
    <>
      <DraftNotice draft={draft} />
      <TextArea label="Recap" {...draft.bind('recap')} />
      <CancelButton draft={draft} close={() => {}} />
    </>
  );
}

function openForm(recap = 'They sail.') {
  cleanup();
  render(<Form recap={recap} />);
}

test('what is typed outlasts the form and the page, for its own account alone, and the form says so', () => {
  const reload = aBrowser();
  openForm();
  type('They sink.');
  expect(notice()).toBeUndefined();
  reload('wre');
  openForm();
  expect(field().value).toBe('They sail.');
  reload('wren');
  openForm();
  expect([field().value, notice()]).toEqual(['They sink.', expect.stringContaining('was kept')]);
});

test.each([
  ['Cancel', () => press('Cancel')],
  ['Discard', () => press('Discard')],
  ['typing the stored text again', () => type('They sail.')],
  ['a save whose answer was lost', () => openForm('They sink.')],
])('%s leaves no draft in the browser', (_, end) => {
  aBrowser();
  openForm();
  type('They sink.');
  openForm();
  expect(Object.keys(localStorage)).toHaveLength(1);
  end();
  expect([Object.keys(localStorage), notice()]).toEqual([[], undefined]);
});

test('a draft that would replace a later change shows the difference', () => {
  aBrowser();
  openForm();
  type('They sink.');
  openForm('They land.');
  type('They drown.');
  expect(notice()).toContain('changed elsewhere');
  expect([...document.querySelectorAll('del, ins')].map((part) => part.textContent)).toEqual(['land', 'drown']);
});

test('a form shows what another tab types into it', () => {
  aBrowser();
  openForm();
  const key = 'roleforge:form-draft:wren:scene:1';
  localStorage.setItem(
    key,
    JSON.stringify({ value: { edits: { recap: 'They row.' }, base: { recap: 'They sail.' } } }),
  );
  act(() => void window.dispatchEvent(new window.StorageEvent('storage', { key })));
  expect(field().value).toBe('They row.');
});

test.each(['{', 'null', '7', '{"value":7}', '{"value":{"edits":{"other":1}}}'])(
  'the unreadable draft %s is passed over',
  (stored) => {
    const reload = aBrowser();
    localStorage.setItem('roleforge:form-draft:wren:scene:1', stored);
    reload();
    openForm();
    expect(field().value).toBe('They sail.');
  },
);

test('where the browser stores nothing, the user is told once, and the page asks before it closes', () => {
  aBrowser();
  const warning = vi.fn();
  vi.stubGlobal('toastr', { warning });
  vi.stubGlobal('localStorage', undefined);
  const mayLeave = () => window.dispatchEvent(new window.Event('beforeunload', { cancelable: true }));
  openForm();
  type('They s');
  type('They sink.');
  openForm();
  expect([field().value, mayLeave(), warning.mock.calls.length]).toEqual(['They sink.', false, 1]);
  press('Cancel');
  expect(mayLeave()).toBe(true);
});

test('a page load drops the drafts beyond the limit that were typed longest ago', () => {
  const reload = aBrowser();
  const now = vi.spyOn(Date, 'now');
  for (const [time, id] of [...Array(DRAFTS_KEPT + 1).keys(), 0].entries()) {
    now.mockReturnValue(time);
    draftNamed(`change:${id}`).value = 'Typed.';
  }
  now.mockRestore();
  reload();
  expect([Object.keys(localStorage).length, draftNames('').length]).toEqual([DRAFTS_KEPT, DRAFTS_KEPT]);
  expect([0, 1, 2].map((id) => draftNamed(`change:${id}`).value)).toEqual(['Typed.', undefined, 'Typed.']);
});

test('a name that is asked for is kept until it is accepted', async () => {
  aBrowser();
  const question = { title: 'New universe', label: 'Name', action: 'Create' };
  void prompt(question);
  type('Vael');
  cleanup();
  const answer = prompt(question);
  fireEvent.submit(field().form);
  expect([await answer, Object.keys(localStorage)]).toEqual(['Vael', []]);
});

function Setting({ value, store }) {
  const { field, notice } = useHostSavedText('setting:prompt', value, store);
  return (
    <>
      <TextArea label="Prompt" {...field} />
      {notice}
    </>
  );
}

test('a setting that SillyTavern did not get to save is offered again, and one that it saved is let go', () => {
  const reload = aBrowser();
  const store = vi.fn();
  const open = (value) => {
    cleanup();
    const typed = { text: 'Be brief.', page: 'earlier' };
    localStorage.setItem('roleforge:form-draft:wren:setting:prompt', JSON.stringify({ value: typed }));
    reload();
    render(<Setting value={value} store={store} />);
  };
  open('Be');
  press('Restore what I typed');
  expect(store.mock.calls).toEqual([['Be brief.']]);
  expect(Object.keys(localStorage)).toHaveLength(1);
  open('Be brief.');
  expect([notice(), Object.keys(localStorage)]).toEqual([undefined, []]);
});
