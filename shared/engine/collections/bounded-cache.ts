/** Memoizes a function of a text, and starts afresh once the texts that it holds exceed `maxCharacters`. */
export function boundedCache<Value extends object>(
  maxCharacters: number,
  compute: (text: string) => Value,
): (text: string) => Value {
  const values = new Map<string, Value>();
  let characters = 0;
  return (text) => {
    const known = values.get(text);
    if (known) return known;

    if (characters > maxCharacters) {
      values.clear();
      characters = 0;
    }
    characters += text.length;
    const value = compute(text);
    values.set(text, value);
    return value;
  };
}
