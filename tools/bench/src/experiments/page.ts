// A page's tables stand between `<!-- NAME -->` and `<!-- end -->`. The rest of it is written by its authors.
const SLOT = /^<!-- ([\w-]+) -->\n([^]*?)^<!-- end -->$/gm;

/** Gives a page's tables by name. One that has not been made is empty. */
export function tablesIn(page: string): Map<string, string> {
  return new Map([...page.matchAll(SLOT)].map(([, name, table]) => [name, table.trim()]));
}

export function withTable(page: string, name: string, table: string): string {
  return page.replace(SLOT, (slot, own) => (own === name ? `<!-- ${name} -->\n\n${table}\n\n<!-- end -->` : slot));
}
