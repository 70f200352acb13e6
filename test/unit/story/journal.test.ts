import { expect, test } from 'vitest';
import { journalMarkdown } from '../../../shared/story/journal';

test("the journal's Markdown keeps the story's text as text", () => {
  const text = '# Not a heading\n- <img src=x> [a](b)\n1. First';
  const line = { at: '2030-01-02T03:04:05Z', kind: 'Scene', title: 'A\n*B*', text, origin: 'Here', status: '' };
  expect(journalMarkdown('Tide', [line]).split('\n\n')).toEqual([
    '# Tide',
    '## Scene: A \\*B\\*',
    '*2030-01-02 03:04 UTC · Here*',
    '\\# Not a heading',
    '\\- \\<img src=x\\> \\[a\\](b)',
    '1\\. First\n',
  ]);
});
