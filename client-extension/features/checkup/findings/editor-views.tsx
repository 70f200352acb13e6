import { translatedList } from '../../../../shared/errors/message';
import { t } from '../../../host/translate';
import type { BookProps, EntryProps } from '../../../slots';
import { Button } from '../../../ui/controls/button';
import { Badge } from '../../../ui/display/badge';
import { type CheckupCache, useReport } from './checkup-cache';
import { FindingRow, LastFix, SeverityIcon } from './finding-parts';
import { HEADINGS, SEVERITY_STYLES } from './wording';

interface CheckupProps {
  readonly checkups: CheckupCache;
}

export function CheckupButton({ checkups, book }: CheckupProps & BookProps) {
  const findings = useReport(checkups.of(book))?.findings ?? [];
  const open = () => {
    checkups.app.windowLocation.value = { tab: 'checkup', book: book.uuid };
  };
  return (
    <Button icon="fa-stethoscope" onClick={open}>
      {t`Check-up`}
      {findings[0] && (
        <Badge tone={SEVERITY_STYLES[findings[0].severity].tone}>{findings.length.toLocaleString()}</Badge>
      )}
    </Button>
  );
}

export function FindingMark({ checkups, book, entry }: CheckupProps & EntryProps) {
  const findings = useReport(checkups.of(book))?.byUid[entry.uid];
  if (!findings?.[0]) return null;
  return (
    <SeverityIcon severity={findings[0].severity} detail={translatedList(findings.map(({ code }) => HEADINGS[code]))} />
  );
}

/** The findings for an entry as it was last saved, which is shortly after the user stops typing. */
export function EntryFindings({ checkups, book, entry }: CheckupProps & EntryProps) {
  const checkup = checkups.of(book);
  const findings = useReport(checkup)?.byUid[entry.uid] ?? [];
  const fixed = checkup.fixed.value.find(({ uids }) => uids.includes(entry.uid));
  if (findings.length === 0 && !fixed) return null;
  return (
    <section class="rf-card rf-stack" aria-label={t`Check-up`}>
      <h3>{t`Check-up`}</h3>
      {fixed && <LastFix checkup={checkup} fixed={fixed} />}
      {findings.length > 0 && (
        <ul class="rf-list">
          {findings.map((finding) => (
            <FindingRow key={finding.message} checkup={checkup} finding={finding}>
              <strong>
                <SeverityIcon severity={finding.severity} /> {HEADINGS[finding.code]}
              </strong>
            </FindingRow>
          ))}
        </ul>
      )}
    </section>
  );
}
