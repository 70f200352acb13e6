/** A field as text, whatever shape the model gave it. An object such as `{ looks, goals }` becomes labelled lines. */
export function asText(value: unknown): string {
  if (typeof value === 'string' || typeof value === 'number') return String(value).trim();
  if (typeof value !== 'object' || value === null) return '';
  const lines = Array.isArray(value)
    ? value.map(asText)
    : Object.entries(value).map(([label, inner]) => `${label}: ${asText(inner)}`);
  return lines.join('\n').trim();
}

/** A list, whether it came as one or as a line with commas. */
export function asList(value: unknown): string[] {
  return asText(value)
    .replace(/^\[([^\]]*)\]\.?$/, '$1')
    .split(/[,;|\n、，；]/)
    .map((item) => undecorated(item.replace(/^\s*(?:[-•]|\*\s|\d+[.)]\s)/, '')))
    .filter((item) => item !== '');
}

const WRAPPED = /^(?:["“]([^"“”]*)["”]?|([^"“”]*)["”]|\[([^[\]]*)\]|'(.*)')$/;

/** Strips the quotes, brackets and emphasis that a model puts around a name. Those inside it stay. */
export function undecorated(text: string): string {
  const plain = withoutEmphasis(text);
  return withoutEmphasis(WRAPPED.exec(plain)?.slice(1).join('') ?? plain);
}

function withoutEmphasis(text: string): string {
  return text.replace(/^[\s*_`#]+|[\s*_`.]{1,8}$/g, '');
}
