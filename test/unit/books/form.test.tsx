// @vitest-environment jsdom
/** @jsxImportSource preact */
import '../../support/translation';
import { cleanup, fireEvent, render, screen } from '@testing-library/preact';
import { useState } from 'preact/hooks';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { EditMany } from '../../../client-extension/features/books/bulk/edit-many';
import { splitTypedKeys } from '../../../client-extension/features/books/form/fields/split-keys';
import { SettingControl } from '../../../client-extension/features/books/form/setting-control';
import {
  ALL_SETTINGS,
  COMMON,
  SECTIONS,
  SETTINGS,
  valuesOf,
  withImplied,
} from '../../../client-extension/features/books/form/settings';
import { newEntry } from '../../../shared/lore/entry';
import { aBrowser } from '../ui/browser-storage';

afterEach(cleanup);
let reload = () => {};
beforeEach(() => {
  reload = aBrowser();
});

function showControl(setting, fields = {}) {
  const saved = vi.fn();
  const form = { entry: newEntry(0, fields) };
  function Example() {
    const [entry, setEntry] = useState(form.entry);
    form.entry = entry;
    const onChange = (changes) => {
      saved(changes);
      setEntry({ ...entry, ...withImplied(entry, changes) });
    };
    return (
      <SettingControl
        {...{ setting, entry, onChange }}
        book={{ uuid: 'book', settings: { rules: 'roleforge' } }}
        draftName="entry"
      />
    );
  }
  const { unmount } = render(<Example />);
  const input = screen.queryByRole('textbox') ?? screen.getByRole('spinbutton');
  const type = (text) => {
    for (const letter of text) fireEvent.input(input, { target: { value: input.value + letter } });
  };
  const erase = () => {
    while (input.value !== '') fireEvent.input(input, { target: { value: input.value.slice(0, -1) } });
  };
  return { form, saved, input, type, erase, unmount, press: (key) => fireEvent.keyDown(input, { key }) };
}

test('the form has a place for every field of an entry', () => {
  const entry = newEntry(0);
  const placed = [...COMMON, ...SECTIONS.flatMap(({ settings }) => settings)];
  expect(placed.toSorted()).toEqual(ALL_SETTINGS.toSorted());
  expect(Object.assign({ uid: 0 }, ...placed.map((setting) => valuesOf(entry, setting)))).toEqual(entry);
});

test.each([
  ['ferry, night boat,, tide', ['ferry', 'night boat'], 'tide'],
  ['/a{1,2}/i, b', ['/a{1,2}/i'], 'b'],
  ['a, /b{1,', ['a'], '/b{1,'],
  [String.raw`/a\/,b/ , c`, [String.raw`/a\/,b/`], 'c'],
  ['{{random:a,b}}, c', ['{{random:a,b}}'], 'c'],
  ['and/or, 港，船、灯', ['and/or', '港', '船'], '灯'],
])('typing %s ends the keys %j and leaves "%s" open', (text, ended, open) => {
  expect(splitTypedKeys(text)).toEqual({ ended, open });
});

test('a pattern is checked as it is typed, and stays whole', () => {
  const { type, saved, press, input } = showControl('key');
  type('ferry,/(a{1,2}/');
  expect(screen.getByRole('alert').textContent).toMatch(/Unterminated group/);
  fireEvent.input(input, { target: { value: '/(a{1,2})/i' } });
  expect(screen.queryByRole('alert')).toBeNull();
  press('Enter');
  expect(saved).toHaveBeenLastCalledWith({ key: ['ferry', '/(a{1,2})/i'] });
});

test('a key is rewritten in its place, with a comma of its own kept', () => {
  const { type, saved, press } = showControl('key', { key: ['Quill, the elder', 'bell'] });
  fireEvent.click(screen.getByRole('button', { name: 'Edit Quill, the elder' }));
  type(' one');
  expect(saved).not.toHaveBeenCalled();
  press('Enter');
  expect(saved).toHaveBeenLastCalledWith({ key: ['Quill, the elder one', 'bell'] });
});

test('a key that is half typed when the form closes is kept', () => {
  const { type, saved, unmount } = showControl('key', { key: ['bell'] });
  type('ferry');
  unmount();
  expect(saved.mock.calls).toEqual([[{ key: ['bell', 'ferry'] }]]);
});

test('keys that an input method composed are split when they are finished', () => {
  const { input, saved, press } = showControl('key');
  fireEvent.input(input, { target: { value: '港，船' }, isComposing: true });
  expect(saved).not.toHaveBeenCalled();
  press('Enter');
  expect(saved).toHaveBeenLastCalledWith({ key: ['港', '船'] });
});

test('JSON is passed on only while it is an object', () => {
  const { input, saved } = showControl('extensions');
  for (const value of ['{"a":', '[1]']) {
    fireEvent.input(input, { target: { value } });
    expect([input.value, screen.getByRole('alert').textContent]).toEqual([value, expect.stringMatching(/^Not saved/)]);
  }
  fireEvent.input(input, { target: { value: '{"a": 1}' } });
  expect(saved.mock.calls).toEqual([[{ extensions: { a: 1 } }]]);
});

test.each([
  ['Note: one two', 10],
  ['one two three', 4],
  ['two', 0],
])('when "one two" becomes "%s" elsewhere, the caret stays before "two"', (content, caret) => {
  const shown = (text) => (
    <SettingControl
      setting="content"
      entry={newEntry(0, { content: text })}
      book={{ uuid: 'book', settings: { rules: 'roleforge' } }}
    />
  );
  const { rerender } = render(shown('one two'));
  const area = screen.getByRole('textbox');
  area.focus();
  area.setSelectionRange(4, 4);
  rerender(shown(content));
  expect([area.value, area.selectionStart]).toEqual([content, caret]);
});

test.each([
  [{ optional_filter: ['a', 'b', 'c'] }, { selective: true }],
  [{ optional_filter: ['a'] }, {}],
  [{ probability: 99 }, { useProbability: true }],
  [{ probability: 100 }, {}],
  [{ probability: 50, useProbability: false }, {}],
])('the change %j also sets %j', (changes, implied) => {
  expect(withImplied(newEntry(0, { optional_filter: ['a', 'b'] }), changes)).toEqual({ ...changes, ...implied });
});

test('a half-typed key is kept when a tap on a chip leaves the focus in the field', () => {
  const { type, saved, input } = showControl('key', { key: ['ferry'] });
  type('tide');
  fireEvent.click(screen.getByRole('button', { name: 'Edit ferry' }));
  expect(saved).toHaveBeenLastCalledWith({ key: ['ferry', 'tide'] });
  expect(input.value).toBe('ferry');
});

test('a half-typed key is kept when a phone hides the page', () => {
  const { type, saved } = showControl('key');
  type('tide');
  fireEvent(document, new Event('visibilitychange'));
  expect(saved).toHaveBeenLastCalledWith({ key: ['tide'] });
});

test('a field that is taken out of an edit of many changes nothing, though a key was half typed in it', () => {
  const { choose, type, button } = editMany();
  choose('Primary Keywords');
  type('Primary Keywords', 'tide');
  fireEvent.click(screen.getByRole('button', { name: 'Leave “Primary Keywords” as it is' }));
  expect(button().disabled).toBe(true);
});

test.each([
  ['probability', { probability: 40, useProbability: false }, '150', 'from 0 to 100. Until then it stays 40.'],
  ['probability', { probability: 100, useProbability: false }, '150', 'stays 100.'],
  ['probability', { probability: 75 }, '', 'stays 75.'],
  ['insertion_order', { insertion_order: 250 }, '', 'Enter a number. Until then it stays 250.'],
  ['groupWeight', { groupWeight: 50 }, '', 'from 0 up'],
  ['sticky', { sticky: 12 }, '99999999999999999', 'stays 12.'],
  ['insertion_position', { insertion_position: '@D:14 system' }, '', 'stays 14.'],
  ['insertion_position', { insertion_position: '@D:14 system' }, '1000000', 'stays 14.'],
  ['depth', { depth: null }, '99999999999999999', 'stays empty.'],
])('%s keeps %j when "%s" is typed over it, and says so', (setting, fields, text, message) => {
  const { form, erase, type, input } = showControl(setting, fields);
  erase();
  type(text);
  fireEvent.blur(input);
  expect(form.entry).toEqual(newEntry(0, fields));
  expect([input.value, screen.getByRole('alert').textContent]).toEqual([text, expect.stringContaining(message)]);
});

test.each([
  ['sticky', 0],
  ['cooldown', 0],
  ['delay', 0],
  ['delayUntilRecursion', 0],
  ['depth', null],
])('an emptied %s is %s', (setting, value) => {
  const { form, erase } = showControl(setting, { [setting]: 12 });
  erase();
  expect([form.entry[setting], screen.queryByRole('alert')]).toEqual([value, null]);
});

test.each([
  [100, ['10', '150']],
  [50, ['0', '10', '150']],
  [5, ['15', '125']],
])('a probability of %d is kept when its digits are edited in place through %j', (probability, steps) => {
  const { form, input } = showControl('probability', { probability });
  for (const value of steps) fireEvent.input(input, { target: { value } });
  expect(form.entry.probability).toBe(probability);
});

test('a refused number can be corrected, and a later refusal keeps the correction', () => {
  const { form, input } = showControl('probability');
  const stored = ['15', '150', '15', '40', '-1'].map((value) => {
    fireEvent.input(input, { target: { value } });
    return [form.entry.probability, form.entry.useProbability];
  });
  expect(stored).toEqual([
    [15, true],
    [100, false],
    [15, true],
    [40, true],
    [40, true],
  ]);
});

test.each([
  ['paste', 'clipboardData'],
  ['drop', 'dataTransfer'],
])('each line that a %s brings into Keys is a key of its own', (event, property) => {
  const { form, type, input } = showControl('key', { key: ['bell'] });
  type('night ');
  const getData = () => 'boat\r\n\r\n ferry, tide\n/a{1,2}/i\ngull\tbell\n';
  fireEvent(input, Object.assign(new Event(event, { bubbles: true }), { [property]: { getData } }));
  expect([form.entry.key, input.value]).toEqual([['bell', 'night boat', 'ferry', 'tide', '/a{1,2}/i', 'gull'], '']);
});

test('JSON that does not parse yet outlasts a reload, until it is discarded', () => {
  const { type, unmount } = showControl('extensions');
  type('x');
  unmount();
  reload();
  const { input } = showControl('extensions');
  expect(input.value).toBe('{}x');
  fireEvent.click(screen.getByRole('button', { name: 'Discard' }));
  expect([input.value, Object.keys(localStorage)]).toEqual(['{}', []]);
});

function editMany(rules = 'roleforge') {
  const apply = vi.fn(async () => {});
  const book = { uuid: 'harbour', settings: { rules } };
  const entries = [newEntry(0, { key: ['bell'] }), newEntry(1, { probability: 30 })];
  const editor = { undoStack: { apply, unansweredFor: () => undefined } };
  const { unmount } = render(<EditMany close={() => {}} {...{ editor, book, entries }} />);
  return {
    unmount,
    button: () => screen.getByRole('button', { name: /^Change/ }),
    applied: () => apply.mock.calls.flatMap(([, operations]) => operations.map(({ fields }) => fields)),
    choose(name) {
      const { value } = screen.getByRole('option', { name });
      fireEvent.change(screen.getByLabelText('Field to change'), { target: { value } });
    },
    type: (label, value) => fireEvent.input(screen.getByLabelText(label), { target: { value } }),
  };
}

test('an edit of many counts a half-typed key, and leaves no draft once it is applied', async () => {
  const { choose, type, button, applied, unmount } = editMany();
  choose('Primary Keywords');
  type('Primary Keywords', 'tide');
  fireEvent.click(button());
  expect(applied()).toEqual([{ key: ['bell', 'tide'] }, { key: ['tide'] }]);
  await expect.poll(() => Object.keys(localStorage)).toEqual([]);
  unmount();
  expect(Object.keys(localStorage)).toEqual([]);
});

test('an edit of many outlasts its dialog, with a half-typed key', () => {
  const before = editMany();
  before.choose('Primary Keywords');
  before.type('Primary Keywords', 'tide');
  before.unmount();
  reload();
  const { button, applied } = editMany();
  fireEvent.click(button());
  expect(applied()).toEqual([{ key: ['bell', 'tide'] }, { key: ['tide'] }]);
});

test('an edit of many cannot be applied while a number in it is refused', () => {
  const { choose, type, button, applied } = editMany();
  choose('Trigger %');
  for (const value of ['1', '15', '150']) type('Trigger %', value);
  expect(button().disabled).toBe(true);
  type('Trigger %', '15');
  fireEvent.click(button());
  expect(applied()).toMatchObject([{ probability: 15 }, { probability: 15 }]);
});

test.each([
  ['sillytavern', true],
  ['roleforge', false],
])('under %s rules, offering the controls that only SillyTavern rules read is %s', (rules, offered) => {
  editMany(rules).choose(SETTINGS.additional_matching_sources.label);
  const controls = [
    ...['groupOverride', 'useGroupScoring'].map((name) => screen.queryByRole('option', { name: SETTINGS[name].label })),
    ...['Scene description', 'Story state'].map((name) => screen.queryByRole('button', { name })),
  ];
  expect(controls.map(Boolean)).toEqual([offered, offered, offered, offered]);
});
