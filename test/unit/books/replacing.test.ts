import { expect, test } from 'vitest';
import { createReplacer } from '../../../client-extension/features/books/bulk/replacing';
import { newEntry } from '../../../shared/lore/entry';

const replace = (find, replaceWith, fields, more = {}) =>
  createReplacer({ find, replaceWith, within: ['text', 'keys'], matchCase: false, wholeWords: false, ...more })(
    newEntry(0, fields),
  );

test.each(['$&', '$1', "$'", '$$', '\\', '.*', '[a-z]', '{{user}}', 'a-b/c', '🦊'])(
  '%s is found and written as it stands',
  (text) => {
    expect(replace(text, 'x', { content: `( ${text} )` }).content).toBe('( x )');
    expect(replace('x', text, { content: '( x )' }).content).toBe(`( ${text} )`);
  },
);

test('a word is replaced however its accents are encoded, as the search finds it', () => {
  const content = `${'café'.normalize('NFC')} ${'café'.normalize('NFD')}`;
  expect(replace('café', 'inn', { content }, { wholeWords: true }).content).toBe('inn inn');
});

test('a key that becomes one that the entry has is not kept twice', () => {
  expect(replace('boat', 'ferry', { key: ['ferry', 'boat'] }).key).toEqual(['ferry']);
});

test('a pattern is changed only where it stays a valid pattern', () => {
  const key = ['/Ann(a|e)/i', 'Ann'];
  expect(replace('Ann', 'Joann', { key }).key).toEqual(['/Joann(a|e)/i', 'Joann']);
  expect(replace('Ann', 'Ann/Jo', { key }).key).toEqual(['/Ann(a|e)/i', 'Ann/Jo']);
  expect(replace('i', 'ee', { key }).key).toEqual(key);
});

test('macros and decorators stay whole', () => {
  const content = '@@activate\n{{user}} met <USER> {{random::{{char}}::hen}} here {{ open';
  expect(replace('e', 'ee', { content, key: ['{{user}}', 'user'] })).toEqual({
    content: '@@activate\n{{user}} meet <USER> {{random::{{char}}::hen}} heeree {{ opeen',
    key: ['{{user}}', 'useer'],
    optional_filter: [],
  });
  expect(replace('user', 'hero', { content: '{{user}}, a user' }, { wholeWords: true }).content).toBe(
    '{{user}}, a hero',
  );
});

test.each([
  ['{{user}}', 'Ann', '{{pick::{{user}}::x}} {{USER}}', '{{pick::Ann::x}} Ann'],
  ['{{random', '{{pick', '{{random::a}}', '{{pick::a}}'],
  ['<user>', '{{user}}', '<USER>', '{{user}}'],
])('a search for %s is plainly for a macro', (find, replaceWith, content, expected) => {
  expect(replace(find, replaceWith, { content }).content).toBe(expected);
});
