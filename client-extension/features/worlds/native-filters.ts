// SillyTavern does not follow a character's rename in its own books, and RoleForge writes to them only if the user agrees.
import { uniq } from 'lodash-es';
import type { Entry } from '../../../shared/lore/entry';
import { characterFile } from '../../host/chat/characters';
import { worldInfoNames } from '../../host/lore/files/world-info-files';
import { t } from '../../host/translate';
import { nativeBookId } from '../../library/book-id';
import { bookEdits, type Services } from '../../library/edits/book-edits';
import { linkedEntries } from '../../library/linked-book';
import { confirm } from '../../ui/dialogs/ask';
import { listInQuotes } from '../../ui/wording/verdict-words';

const filtersBy = (name: string) => (entry: Entry) => entry.characterFilter.names.includes(name);

/** One damaged file must not hide the others. */
const readable = (name: string) => linkedEntries(name).catch(() => []);

async function filesThatName(character: string): Promise<string[]> {
  const found: string[] = [];
  for (const name of await worldInfoNames()) if ((await readable(name)).some(filtersBy(character))) found.push(name);
  return found;
}

async function renameInFile(app: Services, file: string, from: string, to: string): Promise<void> {
  const id = nativeBookId(file);
  const { stepId, result } = await bookEdits(app).native.stepWithResult(id, (edit) => {
    const entries = edit.uids.map((uid) => edit.get(uid)).filter(filtersBy(from));
    for (const { uid, characterFilter: filter } of entries) {
      edit.update(uid, {
        characterFilter: { ...filter, names: uniq(filter.names.map((name) => (name === from ? to : name))) },
      });
    }
    return entries.length;
  });
  if (result > 0) app.library.undoHistory(id).add({ stepId, label: t`Renamed “${from}” in character filters` });
}

export async function offerToRenameInFiles(app: Services, oldAvatar: string, newAvatar: string): Promise<void> {
  const [from, to] = [characterFile(oldAvatar), characterFile(newAvatar)];
  const files = await filesThatName(from);
  if (files.length === 0) return;
  await confirm({
    title: t`Update character filters?`,
    message: t`Character filters in ${listInQuotes(files)} still name “${from}”. Until they name “${to}”, what was kept from that character reaches them, and what was meant for them does not.`,
    action: t`Update the filters`,
    async submit() {
      for (const file of files) await renameInFile(app, file, from, to);
    },
  });
}
