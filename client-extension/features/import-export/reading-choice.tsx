import type { FileReport } from '../../../shared/contract/subjects/import-export-routes';
import { otherReading, type Reading } from '../../../shared/formats/format';
import { t } from '../../host/translate';
import { Button } from '../../ui/controls/button';
import { SelectField } from '../../ui/controls/fields';
import { Notice } from '../../ui/display/notice';
import { ReportLines, reportLines } from './report-lines';

interface ReadingProps {
  readonly report: Pick<FileReport, 'readAs' | 'differences' | 'translatable'>;
  onChoose(reading: Reading): void;
}

function Differences({ report }: Pick<ReadingProps, 'report'>) {
  const differences = reportLines(report, 'differences');
  return <ReportLines summary={t`How the two differ (${differences.length})`} lines={differences} />;
}

/** Says which way a file was read, where SillyTavern would read it differently, and offers the other way. */
export function ReadingOffer({ report, onChoose }: ReadingProps) {
  if (report.differences.length === 0) return null;
  const isAtHome = report.readAs === 'home';
  const offer = (
    <Button onClick={() => onChoose(otherReading(report.readAs))}>
      {isAtHome ? t`Read it as SillyTavern would` : t`Read it as its own program does`}
    </Button>
  );
  return (
    <>
      <Notice actions={offer}>
        {isAtHome
          ? t`This book behaves as in the program that it came from. SillyTavern would read it differently.`
          : t`This book behaves as SillyTavern would read it. The program that it came from reads it differently.`}
      </Notice>
      <Differences report={report} />
    </>
  );
}

/** The same choice before an update. `followed` is the reading that the stored book has. */
export function ReadingField({ report, followed, onChoose }: ReadingProps & { followed: Reading }) {
  if (report.differences.length === 0) return null;
  return (
    <>
      <SelectField<Reading>
        label={t`Read the file for the update`}
        hint={
          report.readAs === followed
            ? t`The book in your library is read this way, and stays so.`
            : t`The update will change how the book in your library behaves.`
        }
        value={report.readAs}
        options={[
          { value: 'home', label: t`As the program that it came from does` },
          { value: 'sillytavern', label: t`As SillyTavern would` },
        ]}
        onChange={onChoose}
      />
      <Differences report={report} />
    </>
  );
}
