import { t } from '../../host/translate';

const KB = 1024;
const MB = 1024 * KB;
const GB = 1024 * MB;

const rounded = (value: number) => value.toLocaleString(undefined, { maximumFractionDigits: 1 });

export function sizeLabel(bytes: number): string {
  if (bytes >= GB) return t`${rounded(bytes / GB)} GB`;
  return bytes >= MB ? t`${rounded(bytes / MB)} MB` : t`${Math.ceil(bytes / KB).toLocaleString()} KB`;
}
