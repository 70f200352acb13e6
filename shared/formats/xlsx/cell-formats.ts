// A workbook stores dates and percentages as plain numbers. Only the cell's format says what its author saw.
import { format, isDateFormat, isPercentFormat } from 'numfmt';
import { walkMarkup } from '../../text/markup/markup';

export type NumberWriter = (value: number) => string;

const ISO_DATE = 'yyyy-mm-dd';
/** The formats that a file names by number alone. Excel shows 14 and 22 in the reader's own way; here they are ISO. */
const BUILT_IN: Readonly<Record<string, string>> = {
  9: '0%',
  10: '0%',
  14: ISO_DATE,
  15: 'd-mmm-yy',
  16: 'd-mmm',
  17: 'mmm-yy',
  18: 'h:mm AM/PM',
  19: 'h:mm:ss AM/PM',
  20: 'h:mm',
  21: 'h:mm:ss',
  22: `${ISO_DATE} h:mm`,
  45: 'mm:ss',
  46: '[h]:mm:ss',
  47: 'mm:ss.0',
  // The dates and times of the Chinese, Japanese and Korean editions.
  ...Object.fromEntries([27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 57, 58].map((id) => [id, ISO_DATE])),
  ...Object.fromEntries([32, 33, 34, 35, 55, 56].map((id) => [id, 'h:mm'])),
};

/** Excel's own limits. */
const MAX_PATTERN_LENGTH = 255;
const MAX_FORMATS = 65_536;
const SIGNIFICANT_DIGITS = 15;
const DAYS_FROM_1900_TO_1904 = 1462;

/** Without separators or rounding, which would make a setting ambiguous or change it. */
const plainNumber: NumberWriter = (value) => String(Number(value.toPrecision(SIGNIFICANT_DIGITS)));

function writerFor(pattern: string, firstDay: number): NumberWriter {
  if (pattern.length > MAX_PATTERN_LENGTH) return plainNumber;
  if (isPercentFormat(pattern)) return (value) => `${plainNumber(value * 100)}%`;
  const isDate = isDateFormat(pattern);
  // Leading zeros belong to a key such as 007.
  if (!isDate && !/^00+$/.test(pattern)) return plainNumber;
  const offset = isDate && /[dy]/i.test(pattern) ? firstDay : 0;
  return (value) => format(pattern, value + offset, { nbsp: false, throws: false });
}

/** Reads `styles.xml`. The result gives the writer for the style that a cell names. */
export function readCellFormats(xml: string, startsIn1904: boolean): (style: number) => NumberWriter {
  const patterns = new Map(Object.entries(BUILT_IN));
  const formatIds: string[] = [];
  const writers = new Map<string, NumberWriter>();
  let section = '';
  walkMarkup(xml, 'xml', {
    open(name, attributes) {
      const id = attributes.get('numfmtid') ?? '';
      if (['numfmts', 'cellstylexfs', 'cellxfs', 'dxfs'].includes(name)) section = name;
      if (name === 'numfmt' && section === 'numfmts' && patterns.size < MAX_FORMATS)
        patterns.set(id, attributes.get('formatcode') ?? '');
      if (name === 'xf' && section === 'cellxfs' && formatIds.length < MAX_FORMATS) formatIds.push(id);
    },
  });
  return (style) => {
    const pattern = patterns.get(formatIds[style] ?? '');
    if (!pattern) return plainNumber;
    const writer = writers.get(pattern) ?? writerFor(pattern, startsIn1904 ? DAYS_FROM_1900_TO_1904 : 0);
    writers.set(pattern, writer);
    return writer;
  };
}
