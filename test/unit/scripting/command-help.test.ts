import '../../support/document';
import { expect, test, vi } from 'vitest';
import { addCommand } from '../../../client-extension/host/page/commands';

test('SillyTavern gets a command with its help as text, and completions that are current as the user types', () => {
  const commands = [];
  const asGiven = { fromProps: (props) => props };
  const host = {
    SlashCommandParser: { addCommandObject: (command) => commands.push(command) },
    SlashCommand: asGiven,
    SlashCommandArgument: asGiven,
    SlashCommandNamedArgument: asGiven,
    SlashCommandEnumValue: String,
  };
  vi.stubGlobal('SillyTavern', { getContext: () => host });
  const books = ['Harbour'];
  const book = { description: 'a book', suggest: () => books };
  const command = { name: 'rf-read', help: 'Reads a <book>.', example: '/rf-read Harbour', run: () => '' };
  addCommand({ ...command, argument: book, named: { book } }, new AbortController().signal);
  books.push('Quay');

  const [{ helpString, unnamedArgumentList, namedArgumentList }] = commands;
  expect(helpString).toBe('<div>Reads a &lt;book&gt;.</div><pre><code>/rf-read Harbour</code></pre>');
  expect(unnamedArgumentList[0].enumProvider().map(String)).toEqual(['Harbour', 'Quay']);
  expect(namedArgumentList[0].enumProvider().map(String)).toEqual(['Harbour', 'Quay']);
});
