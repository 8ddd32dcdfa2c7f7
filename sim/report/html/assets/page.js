// What every page is drawn with. Users' text reaches the page as text nodes, on a canvas, or in HTML that the program
// has escaped.
'use strict';

const data = JSON.parse(document.getElementById('data')?.textContent ?? '');
const main = /** @type {HTMLElement} */ (document.querySelector('main'));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 */
function element(parent, tag, text = '', className = '') {
  const child = parent.appendChild(document.createElement(tag));
  child.textContent = text;
  if (className) child.className = className;
  return child;
}

/** @param {Element} parent @param {string} text @param {string} place */
function link(parent, text, place) {
  element(parent, 'a', text).href = '#' + place;
}

/** @param {Element} parent @param {string} title */
function section(parent, title, note = '') {
  const card = element(parent, 'section');
  element(card, 'h2', title);
  if (note) element(card, 'p', note);
  return card;
}

/** Labels with their figures. @param {Element} parent @param {[string, string][]} pairs */
function facts(parent, pairs, className = 'tiles') {
  const list = element(parent, 'dl', '', className);
  for (const [label, text] of pairs) {
    const pair = element(list, 'div');
    element(pair, 'dt', label);
    element(pair, 'dd', text);
  }
}

/** @param {Element} area */
function clear(area) {
  for (const canvas of area.querySelectorAll('canvas')) Chart.getChart(canvas)?.destroy();
  area.replaceChildren();
}

/** @param {Element} parent @param {string} label @param {string[]} names */
function list(parent, label, names) {
  const choices = element(element(parent, 'label', label), 'select');
  for (const name of names) element(choices, 'option', name).value = name;
  return choices;
}

/**
 * A list to choose from. `show` gets the index of the choice, at once and at each change.
 * @param {Element} parent @param {string} label @param {string[]} names
 * @param {(index: number, area: HTMLElement) => void} show
 */
function chooser(parent, label, names, show, first = 0) {
  const choices = list(parent, label, names);
  choices.selectedIndex = first;
  const area = element(parent, 'div');
  const draw = () => {
    clear(area);
    show(choices.selectedIndex, area);
  };
  choices.onchange = draw;
  draw();
}

/** Milliseconds, to the second below an hour and to the minute above. Null is a time without end. @param {Time} ms @returns {string} */
function time(ms) {
  if (ms === null || ms === Infinity) return 'forever';
  if (ms < 0) return '-' + time(-ms);
  if (ms > 0 && ms < 1000) return Math.round(ms) + 'ms';
  if (ms < 59950) return Math.round(ms / 100) / 10 + 's';
  const seconds = ms < 36e5 ? Math.round(ms / 1e3) : Math.round(ms / 6e4) * 60;
  const parts = [Math.floor(seconds / 86400), Math.floor(seconds / 3600) % 24, Math.floor(seconds / 60) % 60, seconds % 60];
  return parts.map((amount, unit) => amount ? amount + 'dhms'[unit] : '').filter(Boolean).join(' ');
}

/** @param {number} value */
const count = value => value.toLocaleString('en', {maximumFractionDigits: 2});
/** @param {number} value @param {string} noun */
const countOf = (value, noun) => `${count(value)} ${noun}${value === 1 ? '' : 's'}`;
/** @param {number} fraction */
const percent = fraction => Math.round(fraction * 1000) / 10 + '%';
/** @param {Listed<unknown>} listed @param {string} what */
const shownOf = (listed, what) => listed.rows.length < listed.all ? ` The page has ${count(listed.rows.length)} of ${count(listed.all)} ${what}.` : '';
/** @param {string} unit @returns {(value: number) => string} */
const spellerOf = unit => unit === 'ms' ? time : unit === 'share' ? percent : count;
