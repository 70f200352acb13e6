import { context } from '../context';

/**
 * Returns a function that expands `{{user}}` and `{{char}}` as they are now, and no other macro. Between a group's
 * replies there is no character, and `{{char}}` stays.
 */
export function nameExpander(): (text: string) => string {
  const { name1: user, name2: character } = context<{ name1: string; name2: string }>();
  return (text) => text.replace(/\{\{(?:(user)|char)\}\}/gi, (macro, isUser) => (isUser ? user : character) || macro);
}
