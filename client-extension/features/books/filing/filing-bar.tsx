import { xor } from 'lodash-es';
import { useMemo } from 'preact/hooks';
import { folderNames, folderPath } from '../../../../shared/lore/filing';
import { t } from '../../../host/translate';
import { Button, IconButton } from '../../../ui/controls/button';
import { Paged } from '../../../ui/controls/paged';
import { prompt } from '../../../ui/dialogs/ask';
import { type Filed, type FilingFilter, foldersIn, matchesFiling, tagsIn } from './filing';
import './filing.css';

export interface FilingBarProps {
  /** Every entry of a book, or every book. */
  readonly items: readonly Filed[];
  readonly filter: FilingFilter;
  onChange(filter: FilingFilter): void;
  /** Moves all that is in the folder at `from`. */
  onRename(from: string, to: string): Promise<unknown>;
}

/** The way into folders and tags. Where none is in use, it takes no room. */
export function FilingBar({ items, filter, onChange, onRename }: FilingBarProps) {
  const { folder, tags: chosenTags = [] } = filter;
  const { folders, unfiled, tags } = useMemo(() => {
    const tagged = items.filter((item) => matchesFiling(item, { tags: chosenTags }));
    const shown = tagged.filter((item) => matchesFiling(item, { folder }));
    const others = tagsIn(shown).filter(({ name }) => !chosenTags.includes(name));
    return {
      folders: folder === '' ? [] : foldersIn(tagged, folder ?? ''),
      unfiled: tagged.filter((item) => matchesFiling(item, { folder: '' })).length,
      // A chosen tag comes first, and stays when nothing has it any more, so that it can be let go.
      tags: [...chosenTags.map((name) => ({ name, count: shown.length })), ...others],
    };
  }, [items, folder, filter.tags]);

  const open = (path: string | undefined) => onChange({ folder: path, tags: filter.tags });
  const toggle = (tag: string) => {
    const next = xor(chosenTags, [tag]);
    onChange({ folder, tags: next.length > 0 ? next : undefined });
  };
  const rename = (from: string) =>
    prompt({
      title: t`Rename or move the folder`,
      label: t`Folder`,
      hint: t`A slash puts it inside another, as in People/Guards. Another folder's name merges the two.`,
      initial: from,
      action: t`Rename`,
      submit: (to) => onRename(from, folderPath(to)).then(() => open(folderPath(to))),
    });

  return (
    <>
      {(folder !== undefined || folders.length > 0) && (
        <nav class="rf-filing-bar" aria-label={t`Folders`}>
          {folder !== undefined && <Breadcrumbs folder={folder} onOpen={open} />}
          {folder && <IconButton icon="fa-pen" label={t`Rename or move the folder`} onClick={() => rename(folder)} />}
          <Paged items={folders}>
            {(shown) =>
              shown.map(({ name, count }) => (
                <Button key={name} icon="fa-folder" onClick={() => open(folderPath(`${folder ?? ''}/${name}`))}>
                  <Labelled {...{ name, count }} />
                </Button>
              ))
            }
          </Paged>
          {folder === undefined && unfiled > 0 && (
            <Button variant="quiet" onClick={() => open('')}>
              <Labelled name={t`In no folder`} count={unfiled} />
            </Button>
          )}
        </nav>
      )}
      {tags.length > 0 && (
        <section class="rf-filing-bar" aria-label={t`Filter by tag`}>
          <Paged items={tags}>
            {(shown) =>
              shown.map(({ name, count }) => (
                <Button key={name} icon="fa-tag" aria-pressed={chosenTags.includes(name)} onClick={() => toggle(name)}>
                  <Labelled {...{ name, count }} />
                </Button>
              ))
            }
          </Paged>
        </section>
      )}
    </>
  );
}

function Labelled({ name, count }: { name: string; count: number }) {
  return (
    <>
      <span class="rf-truncate">{name}</span> <span class="rf-muted">{count.toLocaleString()}</span>
    </>
  );
}

function Breadcrumbs({ folder, onOpen }: { folder: string; onOpen(path: string | undefined): void }) {
  const names = folderNames(folder);
  return (
    <>
      <Button variant="quiet" icon="fa-folder-tree" onClick={() => onOpen(undefined)}>{t`All`}</Button>
      {(folder === '' ? [t`In no folder`] : names).map((name, at, all) => (
        <Button
          key={at}
          variant="quiet"
          icon="fa-angle-right"
          aria-current={at === all.length - 1}
          onClick={() => onOpen(names.slice(0, at + 1).join('/'))}
        >
          <span class="rf-truncate">{name}</span>
        </Button>
      ))}
    </>
  );
}
