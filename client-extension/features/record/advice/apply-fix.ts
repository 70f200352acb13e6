import { pick, uniqBy } from 'lodash-es';
import { refOf } from '../../../../shared/engine/indexed-book';
import type { SteerMode } from '../../../../shared/engine/scan-input';
import { entryKey, sameEntry } from '../../../../shared/engine/verdict';
import type { BookSettings } from '../../../../shared/lore/book';
import { entryTitle } from '../../../../shared/lore/entry';
import type { App } from '../../../app';
import { chatSteering, setChatSteering, steerModeOf } from '../../../generation/plan/chat-steering';
import { keyMatching, withMatching } from '../../../generation/plan/key-matching';
import { steerEntry, stopSteering } from '../../../generation/plan/steer-entry';
import { worldInfoSettings } from '../../../host/lore/world-info-settings';
import { changeRecursionSettings } from '../../../host/page/recursion-settings';
import { t } from '../../../host/translate';
import { bookIdOf } from '../../../library/book-id';
import { editEntry } from '../../../library/edit-entry';
import { bookEdits } from '../../../library/edits/book-edits';
import type { Undoable } from '../../../ui/display/undo-notice';
import type { Fix } from './fixes';

export async function applyFix(app: App, fix: Fix): Promise<Undoable> {
  const done = (subject: string, undo: Undoable['undo']) => ({ label: `${subject}: ${fix.label}`, undo });
  switch (fix.kind) {
    case 'entry': {
      const { book, entry } = fix.of;
      const { undo } = await editEntry(
        app,
        { book: bookIdOf(book.label), uid: entry.uid, label: fix.label },
        fix.fields,
      );
      return done(entryTitle(entry), undo);
    }
    case 'several': {
      const steps: Undoable[] = [];
      const undo = async () => {
        for (; steps.length > 0; steps.pop()) await steps.at(-1)?.undo();
      };
      try {
        for (const step of fix.fixes) steps.push(await applyFix(app, step));
      } catch (error) {
        await undo();
        throw error;
      }
      return { label: fix.label, undo };
    }
    case 'exact-matching': {
      const setForgiving = (forgiving: boolean) => {
        keyMatching().value = withMatching(keyMatching().peek(), forgiving, fix.book.id);
      };
      setForgiving(false);
      return done(fix.book.name, async () => setForgiving(true));
    }
    case 'book': {
      const write = (settings: Partial<BookSettings>) => bookEdits(app).updateBook(bookIdOf(fix.book), { settings });
      const before = pick(fix.book.settings, Object.keys(fix.settings));
      await write(fix.settings);
      return done(fix.book.name, () => write(before));
    }
    case 'world-info': {
      const before = pick(worldInfoSettings(), Object.keys(fix.settings));
      changeRecursionSettings(fix.settings);
      return done(t`World Info settings`, async () => changeRecursionSettings(before));
    }
    case 'unpin': {
      const pins = chatSteering().filter((steer) => sameEntry(steer, fix.entry));
      await stopSteering(fix.entry);
      return done(fix.title, () => setChatSteering(uniqBy([...chatSteering(), ...pins], entryKey)));
    }
    case 'steer': {
      const ref = refOf(fix.of);
      const steer = (mode: SteerMode | undefined) => (mode ? steerEntry(fix.of, mode) : stopSteering(ref));
      const before = steerModeOf(ref);
      await steer(fix.mode);
      return done(entryTitle(fix.of.entry), () => steer(before));
    }
  }
}
