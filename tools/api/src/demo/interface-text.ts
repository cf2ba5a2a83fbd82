import { foldSpaces } from '@macaronic/subword';

/** Gives a string of LibreOffice's interface as its user sees it: `_Save %PRODUCTNAME` gives `Save LibreOffice`. */
export function plainInterfaceText(message: string): string {
  return foldSpaces(
    message
      // An underscore inside a name in capitals, such as %FILE_NAME, is no accelerator mark.
      .replace(/~|(?<![A-Z]{2})_|_(?![A-Z]{2})/g, '')
      // Other words in angle brackets, such as <None>, are text on the screen.
      .replace(/<\/?(?:br|b|i|font|span)\b[^>]*>/gi, ' ')
      .replaceAll('%PRODUCTNAME', 'LibreOffice'),
  );
}
