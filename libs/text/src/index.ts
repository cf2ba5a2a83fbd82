export { splitLine } from './long-lines.ts';
export {
  dropPlaceholders,
  MAX_PLACEHOLDERS,
  PLACEHOLDER,
  placeholderNumber,
  placeholderOf,
  protect,
  wellFormed,
  type ProtectedText,
} from './placeholders.ts';
export { findSpans } from './protected-spans.ts';
export { checkSpans, placePlaceholders, restoreSpans } from './restore-placeholders.ts';
