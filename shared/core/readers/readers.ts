export { readBook } from '../../formats/read-book';
export { extractText } from '../../fragments/extract/extract-text';
