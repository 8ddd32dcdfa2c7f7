// Use and demand over time.
'use strict';

const [USED, PENDING, GUARANTEED, MAXIMUM] = [0, 1, 2, 3];

/** @param {Run} run @param {string} queue */
const seriesOf = (run, queue) => run.series.rows.find(([name]) => name === queue)?.[1];

/** A series holds a mean for each step, and ends where it stops changing. @param {number[]} values @param {number} step */
const meanAt = (values, step) => values[Math.min(step, values.length - 1)] ?? 0;

/** @param {Run} run @param {number[]} values @param {Focus} focus @returns {Point[]} */
function points(run, values, focus) {
  const first = Math.floor(focus.from / run.step);
  const last = Math.ceil(Math.min(focus.to, run.end) / run.step);
  return Array.from({length: Math.max(last - first + 1, 0)}, (_, index) => ({x: Math.min((first + index) * run.step, run.end), y: meanAt(values, first + index)}));
}

/** @param {Element} parent @param {string} title @param {object[]} datasets @param {Focus} focus */
function timeChart(parent, title, datasets, focus, yAxis = {}) {
  const cell = element(parent, 'div');
  element(cell, 'h3', title);
  chart(cell, `${title} over time`, {type: 'line', data: {datasets}, options: {
    datasets: {line: {stepped: 'before', pointRadius: 0, borderWidth: 1.5}},
    interaction: {mode: 'nearest', axis: 'x', intersect: false},
    scales: {x: timeAxis(focus.from, focus.to), y: {beginAtZero: true, ...yAxis}},
    plugins: {tooltip: {callbacks: {title: (/** @type {{parsed: Point}[]} */ items) => time(items[0].parsed.x)}}}}}, 230);
}

/** @param {string} label @param {Point[]} values @param {string} tint */
const line = (label, values, tint, more = {}) => ({label, data: values, borderColor: tint, backgroundColor: tint + '00', ...more});
/** @param {string} label @param {Point[]} values @param {string} tint */
const area = (label, values, tint, more = {}) => line(label, values, tint, {backgroundColor: tint + '55', fill: true, ...more});
/** @param {Point[]} values */
const peak = values => Math.max(0, ...values.map(({y}) => y));
/** @param {string} resource */
const unitOf = resource => resource === 'memory' ? 'memory (GiB)' : resource;

/**
 * A limit far above all else would flatten the chart, so it starts hidden, with its height in the legend.
 * @param {string} label @param {Point[]} values @param {number} highest @param {string} tint
 */
function ceiling(label, values, highest, tint, more = {}) {
  const hidden = highest > 0 && peak(values) > 5 * highest;
  return line(hidden ? `${label} (${count(peak(values))})` : label, values, tint, {hidden, borderDash: [2, 3], ...more});
}

/** The queues below `top`, as deep as there are colours for. @param {Side[]} sides @param {string} top */
function partsOf(sides, top) {
  const paths = [...new Set(sides.flatMap(({run}) => run.series.rows.map(([name]) => name)))];
  const childrenOf = (/** @type {string} */ name) => paths.filter(path => path.slice(0, Math.max(path.lastIndexOf('.'), 0)) === name);
  for (let names = childrenOf(top); ;) {
    const deeper = names.flatMap(name => childrenOf(name).length ? childrenOf(name) : [name]);
    if (deeper.length > PALETTE.length || deeper.every((name, index) => name === names[index])) return names.slice(0, PALETTE.length).sort();
    names = deeper;
  }
}

/** @param {Element} parent @param {Side[]} sides @param {Focus} focus */
function drawShares(parent, sides, focus) {
  const names = partsOf(sides, focus.queue);
  if (names.length === 0) return;
  const title = focus.queue === 'root' ? 'Who held the cluster' : `Who held ${focus.queue}`;
  const grid = element(section(parent, title, `Means over each ${time(sides[0].run.step)}.`), 'div', '', 'columns');
  for (const resource of sides[0].run.resources) {
    if (resource === null) continue;
    const of = (/** @type {Run} */ run, /** @type {string} */ queue, /** @type {number} */ quantity) =>
      points(run, seriesOf(run, queue)?.[run.resources.indexOf(resource)]?.[quantity] ?? [], focus);
    const highest = Math.max(...sides.map(({run}) => peak(of(run, focus.queue, USED))));
    const limits = sides.map(({run}) => peak(of(run, focus.queue, MAXIMUM))).filter(limit => limit <= 5 * highest);
    for (const {label, run} of sides) {
      const sets = names.map((name, index) => area(name, of(run, name, USED), colour(index), {fill: index ? '-1' : true}));
      const whole = of(run, focus.queue, USED);
      const rest = whole.map(({x, y}, step) => ({x, y: Math.max(0, sets.reduce((left, set) => left - set.data[step].y, y))}));
      if (rest.some(({y}, step) => y > 0.005 * whole[step].y)) sets.push(area('others', rest, GREY, {fill: '-1'}));
      sets.push(ceiling(focus.queue === 'root' ? 'cluster' : 'maximum', of(run, focus.queue, MAXIMUM), highest, GREY, {stack: 'total'}));
      timeChart(grid, unitOf(resource) + (label && `, ${label}`), sets, focus, {stacked: true, suggestedMax: Math.max(highest, ...limits)});
    }
  }
}

/** The last side is filled in, and any other is a line over it. @param {Element} parent @param {Side[]} sides @param {Focus} focus */
function drawQueueUse(parent, sides, focus) {
  const {label, run} = sides[sides.length - 1];
  const card = section(parent, `Use and demand of ${focus.queue}`, 'Pending is what its apps have asked for and lack.' + shownOf(run.series, 'queues, the busiest'));
  const grid = element(card, 'div', '', 'columns');
  for (const resource of run.resources) {
    if (resource === null) continue;
    const of = (/** @type {Run} */ side, /** @type {number} */ quantity) =>
      points(side, seriesOf(side, focus.queue)?.[side.resources.indexOf(resource)]?.[quantity] ?? [], focus);
    const others = (/** @type {number} */ quantity) => sides.slice(0, -1).map(side => line(side.label, of(side.run, quantity), colour(4)));
    timeChart(grid, `${unitOf(resource)} in use`, [
      ...others(USED), area(label || 'used', of(run, USED), colour(0), {order: 1}),
      line('guarantee', of(run, GUARANTEED), colour(2), {borderDash: [6, 4]}),
      ceiling('maximum', of(run, MAXIMUM), peak([...of(run, USED), ...of(run, GUARANTEED)]), colour(7))], focus);
    timeChart(grid, `${unitOf(resource)} pending`, [...others(PENDING), area(label || 'pending', of(run, PENDING), colour(1), {order: 1})], focus);
  }
}
