import { worldInfoModules } from '../../host/lore/world-info-modules';
import { bookArgument, uidArgument } from '../../host/page/command-arguments';
import type { Command, CommandArgument } from '../../host/page/commands';
import { t } from '../../host/translate';
import { nativeBookId } from '../../library/book-id';
import { uniqueBookName } from '../../library/find-by-name';
import type { Library } from '../../library/library';
import type { RoleForgeApi } from './api-types';
import { FIELD_NAMES, fieldFromText, fieldNamed, fieldToText } from './field-text';

/** The API as slash commands, for scripts and Quick Replies. */
export function loreCommands(api: RoleForgeApi, library: Library): Command[] {
  const book = {
    description: t`The name of a library book or of one of SillyTavern’s, or a uuid`,
    required: true,
    suggest: () => bookNames(library),
  };
  const field = { description: t`A field of the entry; content unless stated`, suggest: () => FIELD_NAMES };
  const uid = { description: t`The entry’s uid`, required: true };
  return [listBooks(api), ...readCommands(api, { book, field, uid }), ...writeCommands(api, { book, field, uid })];
}

function bookNames(library: Library): string[] {
  const own = library.books.peek().filter(({ link }) => link === null);
  const native = worldInfoModules().worldInfo.world_names ?? [];
  return [
    ...own.map((book) => uniqueBookName(library, book)),
    ...native.map((name) => (own.some((book) => book.name === name) ? nativeBookId(name) : name)),
  ];
}

type Arguments = Readonly<Record<'book' | 'field' | 'uid', CommandArgument>>;

function listBooks(api: RoleForgeApi): Command {
  return {
    name: 'rf-books',
    help: t`Lists the books of the library, those of this chat’s campaign, or SillyTavern’s own.`,
    example: '/rf-books active | /echo',
    returns: t`a JSON list of names`,
    argument: { description: t`all (the default), active or native`, suggest: () => ['all', 'active', 'native'] },
    async run(scope) {
      if (scope === 'native') return JSON.stringify(worldInfoModules().worldInfo.world_names ?? []);
      if (!['', 'all', 'active'].includes(scope)) throw new Error(t`Expected all, active or native, not “${scope}”.`);
      const books = scope === 'active' ? ((await api.campaign())?.books ?? []) : await api.books();
      return JSON.stringify(books.map(({ name }) => name));
    },
  };
}

function readCommands(api: RoleForgeApi, { book, field, uid }: Arguments): Command[] {
  const search = { description: t`Text to look for in titles, keys and content` };
  return [
    {
      name: 'rf-entries',
      help: t`Lists a book’s entries: all of them, or those that hold a text, best match first.`,
      example: '/rf-entries book=Harbour ferry',
      returns: t`a JSON list of uids`,
      named: { book },
      argument: search,
      run: async (text, named) =>
        JSON.stringify((await api.entries(bookArgument(named), text)).map((entry) => entry.uid)),
    },
    {
      name: 'rf-entry-find',
      help: t`Finds the entry that matches a text best. A whole title or key comes first.`,
      example: '/rf-entry-find book=Harbour ferry | /rf-entry-get book=Harbour',
      returns: t`its uid, or nothing`,
      named: { book },
      argument: { ...search, required: true },
      async run(text, named) {
        if (text === '') throw new Error(t`Say what to look for.`);
        return String((await api.entries(bookArgument(named), text))[0]?.uid ?? '');
      },
    },
    {
      name: 'rf-entry-get',
      help: t`Reads one field of an entry.`,
      example: '/rf-entry-get book=Harbour field=key 3',
      returns: t`the field: text as it is, anything else as JSON`,
      named: { book, field, uid: { ...uid, required: false } },
      argument: { ...uid, required: false },
      async run(text, named) {
        const name = fieldNamed(named.field);
        return fieldToText((await api.entry(bookArgument(named), uidArgument(named.uid ?? text)))[name]);
      },
    },
  ];
}

function writeCommands(api: RoleForgeApi, { book, field, uid }: Arguments): Command[] {
  return [
    {
      name: 'rf-entry-create',
      help: t`Adds an entry to a book.`,
      example: '/rf-entry-create book=Harbour title=Ferry key="ferry, crossing" The ferry sails at dusk.',
      returns: t`its uid`,
      named: { book, title: { description: t`Its title` }, key: { description: t`Its keys, with commas between` } },
      argument: { description: t`Its content` },
      async run(content, named) {
        const fields = { content, title_memo: named.title ?? '', ...(await fieldFromText('key', named.key ?? '')) };
        return String((await api.createEntry(bookArgument(named), fields)).uid);
      },
    },
    {
      name: 'rf-entry-set',
      help: t`Changes one field of an entry.`,
      example: '/rf-entry-set book=Harbour uid=3 field=enabled false',
      returns: t`its uid`,
      named: { book, uid, field },
      argument: { description: t`The new value` },
      async run(text, named) {
        const fields = await fieldFromText(fieldNamed(named.field), text);
        return String((await api.updateEntry(bookArgument(named), uidArgument(named.uid), fields)).uid);
      },
    },
    {
      name: 'rf-entry-delete',
      help: t`Deletes an entry. The trash, or a World Info file’s “Deleted entries”, can bring it back.`,
      example: '/rf-entry-delete book=Harbour 3',
      returns: t`its uid`,
      named: { book, uid: { ...uid, required: false } },
      argument: { ...uid, required: false },
      async run(text, named) {
        const deleted = uidArgument(named.uid ?? text);
        await api.deleteEntry(bookArgument(named), deleted);
        return String(deleted);
      },
    },
  ];
}
