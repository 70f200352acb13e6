import { translatedList } from '../../../../shared/errors/message';
import { folderPath } from '../../../../shared/lore/filing';
import { Highlighted } from '../../../ui/display/highlighted';
import { Icon } from '../../../ui/display/icon';
import type { Filed } from './filing';
import './filing.css';

/** The folder and tags of an entry or a book, on one line. */
export function FilingMarks({
  item: { folder = '', tags = [] },
  words = [],
}: {
  item: Filed;
  words?: readonly string[];
}) {
  const marks = [
    { icon: 'fa-folder', text: folderPath(folder) },
    { icon: 'fa-tag', text: translatedList(tags) },
  ].filter(({ text }) => text !== '');
  if (marks.length === 0) return null;
  return (
    <span class="rf-filing-marks rf-truncate">
      {marks.map(({ icon, text }) => (
        <span key={icon}>
          <Icon name={icon} /> <Highlighted text={text} words={words} />
        </span>
      ))}
    </span>
  );
}
