import { expect, test } from 'vitest';
import { splitByRole, splitFormatted } from '../../../client-extension/host/prompt/split-by-role';

const ENTRIES = [
  { role: 'system', text: 'One' },
  { role: 'user', text: 'Two' },
  { role: 'user', text: 'Three' },
  { role: 'assistant', text: 'Four ' },
];
const BLOCK = 'One\nTwo\nThree\nFour';

test('each run of a role becomes a message, and other text stays system text on its side', () => {
  expect(splitByRole(`Note\n${BLOCK}\nInjected`, ENTRIES)).toEqual([
    { role: 'system', text: 'Note\nOne' },
    { role: 'user', text: 'Two\nThree' },
    { role: 'assistant', text: 'Four' },
    { role: 'system', text: 'Injected' },
  ]);
});

test('a message with only some of the texts is left alone', () => {
  expect(splitByRole('One\nTwo', ENTRIES)).toBeUndefined();
  expect(splitByRole('One', [])).toBeUndefined();
});

test('a formatted message keeps the start of the reply that follows it', () => {
  const format = ({ role, text }) => `<${role}>${text}</>`;
  expect(splitFormatted(`<system>${BLOCK}</><assistant>`, ENTRIES, format)).toBe(
    '<system>One</><user>Two\nThree</><assistant>Four</><assistant>',
  );
  expect(splitFormatted(`<user>${BLOCK}</>`, ENTRIES, format)).toBeUndefined();
});
