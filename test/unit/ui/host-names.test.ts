import '../../support/translation';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { SETTINGS } from '../../../client-extension/features/books/form/settings';
import { SOURCE_NAMES, TRIGGER_NAMES } from '../../../client-extension/ui/wording/setting-names';

const hostPage = ['index.html', 'scripts/templates/worldInfoKeywordHeaders.html']
  .map((file) => readFileSync(`node_modules/sillytavern/public/${file}`, 'utf8'))
  .join('');
const hostTexts = new Set(hostPage.split(/<[^>]*>/).map((text) => text.trim().replace(/:$/, '')));
const unknownToHost = (names) => names.filter((name) => !hostTexts.has(name));

test('a field of the entry form has SillyTavern’s name, unless its editor has no label for it', () => {
  const unknown = Object.keys(SETTINGS).filter((setting) => !hostTexts.has(SETTINGS[setting].label));
  expect(unknown.join(' ')).toBe(
    'behavesAs folder tags locked groupCooldown wakes requiredCertainty displayIndex extensions foreign',
  );
});

test('matching sources and triggers have SillyTavern’s names, but for the two that it lacks', () => {
  expect(unknownToHost(Object.values({ ...SOURCE_NAMES, ...TRIGGER_NAMES }))).toEqual([
    'Scene description',
    'Story state',
  ]);
});
