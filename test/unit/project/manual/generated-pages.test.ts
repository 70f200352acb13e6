// @vitest-environment jsdom
// `npm run docs` runs this file with `--update`, which writes the pages that it otherwise checks.
import { expect, test, vi } from 'vitest';
import { routes } from '../../../../shared/contract/routes';
import { commandsPage } from './commands-page';
import { routesPage } from './routes-page';

const STALE = 'This page is stale. Run "npm run docs" and commit it';

/** Stands in for the app and for SillyTavern: every member and every result is itself, and awaiting it never ends. */
const inert = new Proxy(() => {}, {
  get: (_target, key) => {
    if (key === Symbol.iterator) return () => [].values();
    return key === Symbol.toPrimitive ? () => '' : inert;
  },
  apply: () => inert,
});

/** Mounts every feature, and reads its commands back from what SillyTavern's parser was given. */
async function registeredCommands() {
  const registered = [];
  const asGiven = { fromProps: (props) => props };
  const host = {
    t: String.raw,
    extensionSettings: {},
    SlashCommandParser: { addCommandObject: (command) => registered.push(command), commands: {} },
    SlashCommand: asGiven,
    SlashCommandArgument: asGiven,
    SlashCommandNamedArgument: asGiven,
  };
  vi.doMock('../../../../client-extension/host/context', () => ({
    context: () => new Proxy(host, { get: (_host, key) => host[key] ?? inert }),
    hostModule: () => inert,
  }));
  vi.stubGlobal('toastr', inert);
  const features = import.meta.glob('../../../../client-extension/features/*/index.{ts,tsx}');
  for (const load of Object.values(features)) (await load()).mount(inert, new AbortController().signal);

  const asArgument = ({ description, isRequired }) => ({ description, required: isRequired });
  return registered.map(({ name, helpString, returns, unnamedArgumentList, namedArgumentList }) => {
    const help = new DOMParser().parseFromString(helpString, 'text/html');
    return {
      name,
      returns,
      help: help.querySelector('div').textContent,
      example: help.querySelector('code')?.textContent,
      argument: unnamedArgumentList.map(asArgument)[0],
      named: Object.fromEntries(namedArgumentList.map((argument) => [argument.name, asArgument(argument)])),
    };
  });
}

test('the route reference is what the route tables say, and has every route', async () => {
  const page = routesPage();
  expect(Object.values(routes).filter(({ method, path }) => !page.includes(`\n| \`${method} ${path}\` |`))).toEqual([]);
  await expect(page, STALE).toMatchFileSnapshot('../../../../docs/reference/routes.md');
});

test('the command reference is what the features register', async () => {
  const page = commandsPage(await registeredCommands());
  await expect(page, STALE).toMatchFileSnapshot('../../../../docs/reference/commands.md');
});
