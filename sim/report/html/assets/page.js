// What every page is drawn with. Users' text reaches the page only as text nodes or on a canvas.
'use strict';

const data = JSON.parse(document.getElementById('data').textContent);
const main = document.querySelector('main');

const PALETTE = ['#3b82d6', '#e8871e', '#2fa37a', '#d6528a', '#8b6fd8', '#b5a020', '#28a9c4', '#d9534f', '#7d9c3a',
                 '#a9744f'];
const GREY = '#8a94a3';
const colour = index => PALETTE[index % PALETTE.length];
const themed = name => getComputedStyle(document.documentElement).getPropertyValue(name).trim();

function element(parent, tag, text = '', className = '') {
  const child = parent.appendChild(document.createElement(tag));
  child.textContent = text;
  if (className) child.className = className;
  return child;
}

function section(title, note = '', parent = main) {
  const card = element(parent, 'section');
  element(card, 'h2', title);
  if (note) element(card, 'p', note);
  return card;
}

/** Large figures in a row, from pairs of label and text. */
function tiles(parent, pairs) {
  const row = element(parent, 'div', '', 'tiles');
  for (const [label, text] of pairs) element(element(row, 'div', label), 'b', text);
}

/** A list to choose from. `show` gets the index of the choice, at once and at each change. */
function chooser(parent, label, names, show, first = 0) {
  const list = element(element(parent, 'label', label), 'select');
  for (const name of names) element(list, 'option', name);
  list.selectedIndex = first;
  const area = element(parent, 'div');
  list.onchange = () => {
    for (const canvas of area.querySelectorAll('canvas')) Chart.getChart(canvas)?.destroy();
    area.replaceChildren();
    show(list.selectedIndex, area);
  };
  list.onchange();
}

/** Milliseconds in at most two units; null is a time without end. */
function time(ms) {
  if (ms === null || ms === Infinity) return 'forever';
  if (ms < 0) return '-' + time(-ms);
  if (ms > 0 && ms < 1000) return Math.round(ms) + 'ms';
  if (ms < 59950) return Math.round(ms / 100) / 10 + 's';
  const [step, ratio, large, small] = ms < 36e5 ? [1e3, 60, 'm', 's'] : ms < 864e5 ? [6e4, 60, 'h', 'm'] : [36e5, 24, 'd', 'h'];
  const steps = Math.round(ms / step);
  return Math.floor(steps / ratio) + large + (steps % ratio ? ` ${steps % ratio}${small}` : '');
}
const count = value => value.toLocaleString('en', {maximumFractionDigits: 2});
const percent = fraction => Math.round(fraction * 1000) / 10 + '%';

/** A Chart.js axis of milliseconds from 0, with ticks at round times. */
function timeAxis(end) {
  const steps = [1, 2, 5, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 14400, 21600, 43200].map(s => s * 1000);
  const step = steps.find(each => end / each <= 8) ?? Math.ceil(end / 8 / 864e5) * 864e5;
  const afterBuildTicks = axis => {
    axis.ticks = Array.from({length: Math.floor(end / step) + 1}, (_, index) => ({value: index * step}));
  };
  return {type: 'linear', min: 0, max: Math.max(end, 1), afterBuildTicks, ticks: {maxRotation: 0, callback: time}};
}

/** Draws a Chart.js config. */
function chart(parent, config, height = 260) {
  const box = element(parent, 'div', '', 'chart');
  box.style.height = height + 'px';
  return new Chart(element(box, 'canvas'), config);
}

/**
 * A table that sorts by any column. A row is an array of values, in which null sorts last. A column is a title, or
 * {title, format, classOf}: `format` spells a number, and `classOf` names a cell's style.
 */
function table(parent, columns, rows) {
  const PAGE = 200;
  columns = columns.map(column => typeof column === 'string' ? {title: column} : column);
  rows = [...rows];
  const filter = rows.length > 20 ? element(element(parent, 'label', 'Filter'), 'input') : {value: ''};
  const scroll = element(parent, 'div', '', 'scroll');
  const grid = element(scroll, 'table');
  const head = element(element(grid, 'thead'), 'tr');
  const body = element(grid, 'tbody');
  let undrawn = [];

  const drawMore = () => {
    for (const row of undrawn.splice(0, PAGE)) {
      const line = element(body, 'tr');
      columns.forEach(({format, classOf}, index) => {
        const text = row[index] === undefined ? '' : format ? format(row[index], row) : row[index];
        element(line, 'td', text, `${format ? 'number' : ''} ${classOf?.(row[index], row) ?? ''}`.trim());
      });
    }
  };
  const draw = () => {
    const wanted = filter.value.toLowerCase();
    undrawn = rows.filter(row => !wanted || row.some(cell => typeof cell === 'string' && cell.toLowerCase().includes(wanted)));
    body.replaceChildren();
    drawMore();
  };
  columns.forEach((column, index) => {
    const title = element(head, 'th', '', column.format ? 'number' : '');
    element(title, 'button', column.title).onclick = () => {
      const descending = title.ariaSort ? title.ariaSort === 'ascending' : Boolean(column.format);
      for (const other of head.children) other.ariaSort = null;
      title.ariaSort = descending ? 'descending' : 'ascending';
      const key = row => row[index] === null ? Infinity : row[index] ?? -Infinity;
      rows.sort((a, b) => (descending ? -1 : 1) * ((key(a) > key(b)) - (key(a) < key(b))));
      draw();
    };
  });
  filter.oninput = draw;
  scroll.onscroll = () => scroll.scrollTop + 2 * scroll.clientHeight > scroll.scrollHeight && drawMore();
  draw();
}

// Greys that read on both backgrounds, so that a chart needs no redrawing when the theme changes.
Object.assign(Chart.defaults, {animation: false, maintainAspectRatio: false, color: '#7b8595', borderColor: '#8a94a330'});
Chart.defaults.plugins.legend.position = 'bottom';
Chart.defaults.plugins.legend.labels.boxWidth = 14;
