import type { Zip } from '../../formats/containers/unzip';
import { decodeText } from '../../text/decode-text';
import { htmlText } from './html';
import { elementsNamed } from './markup';
import { unreadable } from './unreadable';

const CONTAINER = 'META-INF/container.xml';
const ENCRYPTION = 'META-INF/encryption.xml';

export function isEpub(zip: Zip): boolean {
  return zip.names.includes(CONTAINER);
}

function readPart(zip: Zip, name: string): string {
  const part = zip.read(name);
  if (!part) throw unreadable('cutOff', 'The EPUB is damaged: a part that it lists is missing.');
  return decodeText(part).text;
}

/** The path in the archive that `href`, written in the file `fromPath`, points to. */
function resolveHref(href: string, fromPath: string): string {
  // Some writers do not escape their file names, so "%", "#" and "?" may be part of one.
  const escaped = href.replace(/%(?![\da-f]{2})|[#?]/gi, encodeURIComponent);
  const base = `epub:/${fromPath.split('/').map(encodeURIComponent).join('/')}`;
  try {
    return decodeURIComponent(new URL(escaped, base).pathname.slice(1));
  } catch {
    throw unreadable('cutOff', 'The EPUB is damaged: it lists a part by an invalid address.');
  }
}

/** The paths of the chapters in reading order, without the table of contents. */
function chaptersOf(zip: Zip): string[] {
  const packagePath = elementsNamed(readPart(zip, CONTAINER), 'rootfile')[0]?.get('full-path') ?? '';
  const packageXml = readPart(zip, packagePath);
  const items = new Map(elementsNamed(packageXml, 'item').map((item) => [item.get('id'), item]));
  const chapters = elementsNamed(packageXml, 'itemref').flatMap((reference) => {
    const item = items.get(reference.get('idref'));
    if (!item || /\bnav\b/.test(item.get('properties') ?? '') || item.get('media-type')?.startsWith('image/'))
      return [];
    return resolveHref(item.get('href') ?? '', packagePath);
  });
  return [...new Set(chapters)];
}

/** Free books often list their fonts as encrypted, so only an encrypted chapter counts. */
function encryptedParts(zip: Zip): Set<string> {
  const references = zip.names.includes(ENCRYPTION) ? elementsNamed(readPart(zip, ENCRYPTION), 'cipherreference') : [];
  return new Set(references.map((reference) => resolveHref(reference.get('uri') ?? '', '')));
}

export function epubText(zip: Zip): string {
  const chapters = chaptersOf(zip);
  const encrypted = encryptedParts(zip);
  if (chapters.some((chapter) => encrypted.has(chapter))) {
    throw unreadable('encrypted', 'The EPUB is encrypted (DRM), so its text cannot be read.');
  }
  return chapters.map((chapter) => htmlText(readPart(zip, chapter))).join('\n\n');
}
