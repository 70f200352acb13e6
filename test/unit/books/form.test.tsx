// @vitest-environment jsdom
/** @jsxImportSource preact */
import './translation';
import { cleanup, fireEvent, render, screen } from '@testing-library/preact';
import { useState } from 'preact/hooks';
import { afterEach, expect, test, vi } from 'vitest';
import { EditMany } from '../../../client-extension/features/books/bulk/edit-many';
import { splitTypedKeys } from '../../../client-extension/features/books/form/fields/split-keys';
import { SettingControl } from '../../../client-extension/features/books/form/setting-control';
import {
  ALL_SETTINGS,
  COMMON,
  SECTIONS,
  valuesOf,
  withImplied,
} from '../../../client-extension/features/books/form/settings';
import { newEntry } from '../../../shared/lore/entry';

afterEach(cleanup);

function showControl(setting, fields = {}) {
  const saved = vi.fn();
  function Example() {
    const [entry, setEntry] = useState(newEntry(0, fields));
    const onChange = (changes) => {
      saved(changes);
      setEntry({ ...entry, ...changes });
    };
    return <SettingControl {...{ setting, entry, onChange }} rules="roleforge" />;
  }
  const { unmount } = render(<Example />);
  const input = screen.getByRole('textbox');
  const type = (text) => {
    for (const letter of text) fireEvent.input(input, { target: { value: input.value + letter } });
  };
  return { saved, input, type, unmount, press: (key) => fireEvent.keyDown(input, { key }) };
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
  const shown = (text) => <SettingControl setting="content" entry={newEntry(0, { content: text })} rules="roleforge" />;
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
  render(<EditMany book={{ settings: { rules: 'roleforge' } }} entries={[newEntry(0)]} />);
  const { value } = screen.getByRole('option', { name: 'Keys' });
  fireEvent.change(screen.getByLabelText('Field to change'), { target: { value } });
  fireEvent.input(screen.getByLabelText('Keys'), { target: { value: 'tide' } });
  fireEvent.click(screen.getByRole('button', { name: 'Leave “Keys” as it is' }));
  expect(screen.getByRole('button', { name: /^Change/ }).disabled).toBe(true);
});
