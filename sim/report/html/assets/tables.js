// Tables that sort by any column.
'use strict';

/** @param {number | string} left @param {number | string} right */
const compare = (left, right) => Number(left > right) - Number(left < right);

/**
 * Makes the titles buttons. `sort` gets the column, and 1 or -1.
 * @param {HTMLTableRowElement} head @param {(column: number, way: number) => void} sort
 */
function sortBy(head, sort) {
  [...head.cells].forEach((title, column) => {
    const text = title.textContent;
    if (!text) return;
    title.replaceChildren();
    element(title, 'button', text).onclick = () => {
      const descending = title.ariaSort ? title.ariaSort === 'ascending' : title.classList.contains('figure');
      for (const other of head.cells) other.ariaSort = null;
      title.ariaSort = descending ? 'descending' : 'ascending';
      sort(column, descending ? -1 : 1);
    };
  });
}

/** @param {Element} parent @param {string} name */
function scroller(parent, name) {
  return Object.assign(element(parent, 'div', '', 'scroll'), {tabIndex: 0, role: 'group', ariaLabel: name});
}

/** Adds HTML that the program wrote. @param {Element} parent @param {string} html */
function written(parent, html) {
  const holder = element(parent, 'div');
  holder.innerHTML = html;
  for (const {tHead, tBodies: [body]} of holder.querySelectorAll('table')) {
    if (!tHead) continue;
    sortBy(tHead.rows[tHead.rows.length - 1], (column, way) => {
      const key = (/** @type {HTMLTableRowElement} */ {cells}) => cells[column].dataset.figure ? Number(cells[column].dataset.figure) : cells[column].textContent ?? '';
      body.append(...[...body.rows].sort((left, right) => way * compare(key(left), key(right))));
    });
  }
}

/**
 * A row is an array of values, in which null sorts last. Long tables are drawn as they are scrolled, or printed.
 * @param {Element} parent @param {string} name @param {(string | Column)[]} titles @param {Cell[][]} given
 */
function table(parent, name, titles, given) {
  const PAGE = 200;
  const columns = titles.map(title => typeof title === 'string' ? {title} : title);
  const rows = [...given];
  const scroll = scroller(parent, name);
  const grid = element(scroll, 'table');
  element(grid, 'caption', name);
  const head = element(element(grid, 'thead'), 'tr');
  const body = element(grid, 'tbody');
  for (const {title, format} of columns) element(head, 'th', title, format ? 'figure' : '');

  const drawMore = (most = PAGE) => {
    for (const row of rows.slice(body.rows.length, body.rows.length + most)) {
      const line = element(body, 'tr');
      columns.forEach(({format, linkOf, classOf}, index) => {
        const value = row[index];
        const text = value === undefined ? '' : format ? format(value) : String(value);
        const cell = element(line, 'td', linkOf ? '' : text, `${format ? 'figure' : 'name'} ${classOf?.(value) ?? ''}`);
        if (linkOf && text) link(cell, text, linkOf(value));
      });
    }
  };
  sortBy(head, (column, way) => {
    const key = (/** @type {Cell[]} */ row) => row[column] === null ? Infinity : row[column] ?? -Infinity;
    rows.sort((left, right) => way * compare(key(left), key(right)));
    body.replaceChildren();
    drawMore();
  });
  scroll.onscroll = () => scroll.scrollTop + 2 * scroll.clientHeight > scroll.scrollHeight && drawMore();
  scroll.addEventListener('print', () => drawMore(rows.length));
  drawMore();
}

addEventListener('beforeprint', () => {
  for (const scroll of document.querySelectorAll('.scroll')) scroll.dispatchEvent(new Event('print'));
});
