import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { loadDriver } from '../../../server-plugin/drivers/load-driver';
import { openDatabase } from '../../../server-plugin/storage/open-database';
import { Database } from '../../../shared/core/db/database';
import { migrate, versionOf } from '../../../shared/core/db/migrate';
import { temporaryFolder } from '../../support/plugin';
import { AWKWARD_TEXT, DRIVERS } from '../core/builders';

test('the plugin runs on the driver that EXPECTED_DRIVER names, or else on the best that loads', async () => {
  const expected = process.env.EXPECTED_DRIVER ?? DRIVERS[0].name;
  expect((await loadDriver()).name).toBe(expected);
  expect(DRIVERS.map(({ name }) => name)).toContain(expected);
});

describe.each(DRIVERS)('$name', (driver) => {
  function opened(open) {
    const db = open(path.join(temporaryFolder(), 'test.db'));
    onTestFinished(() => db.close());
    return db;
  }
  const blank = () => opened((file) => new Database(driver.connect(file)));
  function notes() {
    const db = blank();
    db.exec('CREATE TABLE Notes (text TEXT UNIQUE)');
    return {
      db,
      write: (text) => db.run('INSERT INTO Notes VALUES (?)', text),
      read: () => db.column('SELECT text FROM Notes'),
    };
  }

  test('a library has a write-ahead log, full syncs and foreign keys', () => {
    const db = opened((file) => openDatabase(driver, file));
    const pragma = (name) => db.column(`PRAGMA ${name}`)[0];
    expect(['journal_mode', 'synchronous', 'foreign_keys'].map(pragma)).toEqual(['wal', 2, 1]);
    expect(() => db.run("INSERT INTO Campaigns (worldId, name) VALUES (7, 'Orphan')")).toThrow(/FOREIGN KEY/);
  });

  test('any string comes back exactly as it went in', () => {
    const db = blank();
    const unit = fc.constantFrom('\0', '\ud800', '\udfff', '\ufdd0', '\ufeff', '\uffff', '0', 'a', 'é', '🜂');
    const comesBack = (text) => db.column('SELECT ?', text)[0] === text;
    fc.assert(fc.property(fc.string({ unit, maxLength: 40 }), comesBack), { seed: 1, examples: [[AWKWARD_TEXT]] });
  });

  test('values keep their types', () => {
    const row = blank().get(
      'SELECT typeof(?) AS whole, ? AS large, ? AS part, ? AS yes, ? AS none',
      3,
      2 ** 50,
      0.5,
      true,
      null,
    );
    expect(row).toEqual({ whole: 'integer', large: 2 ** 50, part: 0.5, yes: 1, none: null });
  });

  test('a statement that failed can run again', () => {
    const { write, read } = notes();
    write('one');
    expect(() => write('one')).toThrow(/UNIQUE/);
    write('two');
    expect(read()).toEqual(['one', 'two']);
  });

  test('a failed inner transaction takes back only its own writes and follow-ups', () => {
    const { db, write, read } = notes();
    const followed = [];
    const note = (text) => {
      write(text);
      db.afterCommit(() => followed.push(text));
    };
    db.transaction(() => {
      note('kept');
      expect(() => db.transaction(() => [note('dropped'), write('kept')])).toThrow(/UNIQUE/);
      expect(followed).toEqual([]);
    });
    expect([read(), followed]).toEqual([['kept'], ['kept']]);
  });

  describe('migrations', () => {
    const table = (name) => (db) => db.exec(`CREATE TABLE ${name} (id)`);
    const tablesOf = (db) => db.column('SELECT name FROM sqlite_schema');

    test('run once each, with a snapshot first unless the database is new', () => {
      const db = blank();
      const snapshot = vi.fn(() => tablesOf(db));
      migrate(db, { beforeChanging: snapshot }, [table('One')]);
      migrate(db, { beforeChanging: snapshot }, [table('One'), table('Two')]);
      migrate(db, { beforeChanging: snapshot }, [table('One'), table('Two')]);
      expect(snapshot.mock.results.map(({ value }) => value)).toEqual([['One']]);
      expect([versionOf(db), tablesOf(db)]).toEqual([2, ['One', 'Two']]);
    });

    test('leave the database as it was when one fails', () => {
      const db = blank();
      migrate(db, {}, [table('One')]);
      expect(() => migrate(db, {}, [table('One'), table('Two'), table('One')])).toThrow(/already exists/);
      expect([versionOf(db), tablesOf(db)]).toEqual([1, ['One']]);
    });
  });
});
