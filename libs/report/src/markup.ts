// HTML in which whatever is not marked as markup stays text.
import { escapeUTF8 } from 'entities';

export class Markup {
  constructor(readonly text: string) {}
}

export type Content = Markup | string | number | false | undefined | readonly Content[];

export function html(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(String.raw({ raw: parts }, ...values.map(render)));
}

function render(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (typeof content === 'object') return content.map(render).join('');
  return content === false || content === undefined ? '' : escapeUTF8(String(content));
}

export function section(title: string, ...content: Content[]): Markup {
  return html`<section>
    <h2>${title}</h2>
    ${content}
  </section>`;
}

/** A heading that starts with # is that of a column of numbers. The table takes the focus, so that keys can scroll it. */
export function table(headings: readonly string[], rows: readonly (readonly Content[])[]): Markup {
  const kinds = headings.map((heading) => (heading.startsWith('#') ? 'number' : 'words'));
  const head = headings.map((heading, column) => html`<th class="${kinds[column]}">${heading.replace(/^#/, '')}</th>`);
  const body = rows.map(
    (cells) =>
      html`<tr>
        ${cells.map((cell, column) => html`<td class="${kinds[column]}" dir="auto">${cell}</td>`)}
      </tr>`,
  );
  return html`<div class="table" tabindex="0">
    <table>
      <thead>
        <tr>
          ${head}
        </tr>
      </thead>
      <tbody>
        ${body}
      </tbody>
    </table>
  </div>`;
}

export function note(...content: Content[]): Markup {
  return html`<p class="note">${content}</p>`;
}

export const count = (number: number): string => number.toLocaleString('en');
/** It rounds down, so that only everything is 100%. */
export const percent = (share: number): string => `${Math.floor(1000 * share) / 10}%`;

/** Gives a wide table, whose rows become lists on a narrow screen. */
export function wideTable(headings: readonly string[], rows: readonly (readonly Content[])[]): Markup {
  const labelled = rows.map((cells) =>
    cells.map(
      (cell, column) => cell && [html`<small class="label">${headings[column].replace(/^#/, '')}</small>`, cell],
    ),
  );
  return html`<div class="wide">${table(headings, labelled)}</div>`;
}
