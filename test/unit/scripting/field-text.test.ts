import { expect, test, vi } from 'vitest';
import { fieldFromText, fieldNamed } from '../../../client-extension/features/scripting/field-text';

vi.stubGlobal('SillyTavern', { getContext: () => ({ t: String.raw }) });

test.each([
  ['key', 'ferry, /ro{1,2}w/i', ['ferry', '/ro{1,2}w/i']],
  ['key', '["a, b"]', ['a, b']],
  ['key', '[]', []],
  ['key', '', []],
  ['content', 'false', 'false'],
  ['enabled', 'false', false],
  ['depth', 'null', null],
] as const)('a script sets %s by writing %j', async (field, text, value) => {
  expect(await fieldFromText(field, text)).toEqual({ [field]: value });
});

test('an unknown field, or a value that is not JSON, is refused by name', async () => {
  expect(() => fieldNamed('constructor')).toThrow('no field “constructor”');
  await expect(fieldFromText('sticky', 'long')).rejects.toThrow('no value for sticky');
});

test("a field answers to the name that SillyTavern's own commands use", () => {
  const fields = ['comment', 'keysecondary', 'order', 'scanDepth'].map((name) => fieldNamed(name));
  expect(fields).toEqual(['title_memo', 'optional_filter', 'insertion_order', 'depth']);
});
