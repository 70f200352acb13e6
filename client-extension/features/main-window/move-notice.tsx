import type { LibraryLists } from '../../../shared/contract/routes';
import { translatedList } from '../../../shared/errors/message';
import type { App } from '../../app';
import type { Home } from '../../backend/move-library';
import { t } from '../../host/translate';
import { Button } from '../../ui/controls/button';
import { ask } from '../../ui/dialogs/ask';
import { Notice } from '../../ui/display/notice';
import { ProgressBar } from '../../ui/display/progress-bar';
import { useTask } from '../../ui/hooks/use-task';
import { booksLabel } from '../../ui/wording/labels';
import { moveFailedLine } from './home-state';

const NAMES_SHOWN = 4;

/** What the move of the library into the plugin is doing, or needs from the user. */
export function MoveNotice({ app: { homes } }: { app: App }) {
  const task = useTask();
  const move = homes.move.value;
  if (move.kind === 'moving') {
    return (
      <Notice>
        {t`Moving your library to the server plugin. Changes are saved once it is there.`}
        <ProgressBar label={t`Moving the library`} />
      </Notice>
    );
  }
  if (move.kind === 'failed') {
    const actions = (
      <>
        <Button busy={task.busy} onClick={() => task.run(() => homes.settleMove())}>{t`Try again`}</Button>
        <Button onClick={() => homes.settleMove('plugin')}>{t`Use the plugin’s library`}</Button>
      </>
    );
    return (
      <Notice tone="warning" actions={actions}>
        {moveFailedLine(move.message)}
      </Notice>
    );
  }
  if (move.kind !== 'undecided') return null;
  const choose = async () => {
    const choice = await ask<Home>(t`Which library do you go on with?`, ({ accept }) => (
      <LibraryChoice lists={move.lists} onChoose={accept} />
    ));
    if (choice) await homes.settleMove(choice);
  };
  return (
    <Notice tone="warning" actions={<Button variant="primary" onClick={choose}>{t`Choose a library`}</Button>}>
      {homes.active.value === 'page'
        ? t`The server plugin has a library too. Until you choose, you are using the one in your account’s files.`
        : t`Your account’s files hold a library with changes that the plugin’s lacks. Until you choose, you are using the plugin’s.`}
    </Notice>
  );
}

function LibraryChoice({ lists, onChoose }: { lists: Record<Home, LibraryLists>; onChoose(home: Home): void }) {
  const options = [
    {
      home: 'page',
      title: t`From your account’s files`,
      rest: t`It moves into the plugin, whose library is kept as a snapshot under “Back up & restore”.`,
    },
    {
      home: 'plugin',
      title: t`From the server plugin`,
      rest: t`The other stays in your account’s files, and the Settings tab offers it as a backup.`,
    },
  ] as const;
  return (
    <div class="rf-stack">
      <p>{t`The two cannot be merged. Neither is deleted, and a chat has its lore only with the library that holds its campaign.`}</p>
      {options.map(({ home, title, rest }) => (
        <section key={home} class="rf-card rf-stack" aria-label={title}>
          <h3>{title}</h3>
          <Contents lists={lists[home]} />
          <p class="rf-hint">{rest}</p>
          <div class="rf-row">
            <Button onClick={() => onChoose(home)}>{t`Use this one`}</Button>
          </div>
        </section>
      ))}
    </div>
  );
}

function Contents({ lists: { books, campaigns } }: { lists: LibraryLists }) {
  const names = (items: readonly { name: string }[]) =>
    translatedList([
      ...items.slice(0, NAMES_SHOWN).map(({ name }) => name),
      ...(items.length > NAMES_SHOWN ? ['…'] : []),
    ]);
  return (
    <div>
      <p>{books.length > 0 ? `${booksLabel(books.length)}: ${names(books)}` : t`No books`}</p>
      <p>{campaigns.length > 0 ? t`Campaigns: ${names(campaigns)}` : t`No campaigns`}</p>
    </div>
  );
}
