import '../../support/translation';
import { expect, test } from 'vitest';
import { behaviourHint } from '../../../client-extension/features/books/form/behaviour/behaviour-hints';
import { explainConditions } from '../../../client-extension/features/books/form/behaviour/condition-words';
import { explainDecorators } from '../../../client-extension/features/books/form/behaviour/decorator-words';
import { newEntry } from '../../../shared/lore/entry';

const anEntry = (behavesAs, content, fields = {}) => newEntry(0, { behavesAs, content, ...fields });

test.each([
  ['v3', '@@depth 3', true, 'at depth 3 from the newest'],
  ['risuai', '@@depth 3', true, 'after message 3 from the start'],
  ['v3', '@@activate_only_after 2', true, 'the character’s messages number 2'],
  ['v3', '@@exclude_keys fog, rain', true, 'one of these is found: fog, rain'],
  ['sillytavern', '@@activate', true, 'every reply'],
  ['sillytavern', '@@depth 3', false, 'SillyTavern does not read'],
  ['v3', '@@role user', false, 'only for text that goes into the chat'],
  ['v3', '@@glow', false, 'does not know'],
])('under %s, the form says what %s does', (behavesAs, line, hasEffect, words) => {
  expect(explainDecorators(anEntry(behavesAs, `${line}\nRope.`))).toEqual([
    { written: line, hasEffect, words: expect.stringContaining(words) },
  ]);
});

test.each([
  ['{{#if {{equal::{{getvar::tide}}::high}}}}', 'while the variable “tide” is “high”'],
  ['{{#when::{{getvar::gold}}::>=::5}}', '“gold” is at least 5'],
  ['{{#when::toggle::rain}}', '“toggle_rain” is 1 or true'],
  ['{{#if 0}}', 'never holds'],
  ['{{#if {{? $a+$b>2}}}}', 'comes to 1 or true'],
])('the form says what the condition %s does', (written, words) => {
  expect(explainConditions(anEntry('risuai', `${written}Rope.{{/}}`))).toMatchObject([
    { written, words: expect.stringContaining(words) },
  ]);
});

test('a hint tells of the way that keys match, and of a decorator that overrules a setting', () => {
  expect(behaviourHint('key', anEntry('risuai', ''))).toContain('spaces do not count');
  expect(behaviourHint('key', anEntry('risuai', '@@match_full_word\n'))).toContain('one whole word');
  expect(behaviourHint('key', anEntry('agnai', ''))).toContain('* stands for');
  expect(behaviourHint('probability', anEntry('v3', '@@probability 5\n'))).toContain('@@probability');
  expect(behaviourHint('probability', anEntry('sillytavern', '@@probability 5\n'))).toBeUndefined();
});
