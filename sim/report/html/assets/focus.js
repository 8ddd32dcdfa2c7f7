// The queue, span of time and app that the page shows. They live in the address, so a link or a bookmark can name them.
'use strict';

/** @param {string} path @param {string} top */
const isWithin = (path, top) => top === 'root' || path === top || path.startsWith(top + '.');

/** @param {number} end @returns {Focus} */
function readFocus(end) {
  const given = new URLSearchParams(location.hash.slice(1));
  const from = Math.min(Math.max(Number(given.get('from')) || 0, 0), end);
  const to = Math.min(Number(given.get('to')) || end, end);
  return {queue: given.get('queue') ?? 'root', from: to > from ? from : 0, to: to > from ? to : end, app: given.get('app') ?? ''};
}

/** @param {Focus} focus @param {Partial<Focus>} change */
function placeOf(focus, change) {
  return new URLSearchParams(Object.entries({...focus, ...change}).map(([key, value]) => [key, String(value)])).toString();
}

/**
 * The controls, and an area below them that `draw` fills anew for each focus.
 * @param {Element} parent @param {Side[]} sides @param {(area: HTMLElement, focus: Focus) => void} draw
 */
function followFocus(parent, sides, draw) {
  const STOPS = 200;
  const end = Math.max(...sides.map(({run}) => run.end), 1);
  const bar = section(parent, 'Look closer', 'Choose a queue or a span of time, and everything below follows.');
  const names = [...new Set(sides.flatMap(({run}) => run.series.rows.map(([name]) => name)))].sort();
  const queues = list(bar, 'Queue', names);
  const [from, to] = ['From', 'To'].map(title => {
    const label = element(bar, 'label', title);
    const slider = Object.assign(element(label, 'input'), {type: 'range', min: '0', max: String(STOPS)});
    const output = element(label, 'span');
    const tell = (/** @type {number} */ ms) => slider.ariaValueText = output.textContent = time(ms);
    const read = () => Math.round(slider.valueAsNumber / STOPS * end);
    slider.oninput = () => tell(read());
    return {slider, tell, read};
  });
  link(bar, 'Show everything', 'queue=root');
  const area = element(parent, 'div');
  let isOwnChange = false;
  let focus = readFocus(end);

  const show = () => {
    if (!area.isConnected) return removeEventListener('hashchange', show);
    focus = readFocus(end);
    queues.value = focus.queue;
    for (const [control, ms] of /** @type {const} */ ([[from, focus.from], [to, focus.to]])) {
      control.slider.valueAsNumber = ms / end * STOPS;
      control.tell(ms);
    }
    clear(area);
    draw(area, focus);
    if (!isOwnChange && location.hash) {
      const target = /** @type {HTMLElement} */ (area.querySelector('.chosen') ?? bar);
      target.tabIndex = -1;
      target.scrollIntoView();
      target.focus({preventScroll: true});
    }
    isOwnChange = false;
  };
  const change = (/** @type {Partial<Focus>} */ wanted) => {
    isOwnChange = true;
    location.hash = placeOf(focus, {...wanted, app: ''});
  };
  queues.onchange = () => change({queue: queues.value});
  from.slider.onchange = () => change({from: Math.min(from.read(), focus.to - 1)});
  to.slider.onchange = () => change({to: Math.max(to.read(), focus.from + 1)});
  addEventListener('hashchange', show);
  show();
}
