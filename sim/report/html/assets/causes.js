// Why apps waited.
'use strict';

/** Fixed by name, so that a cause has one colour on every page and side. @type {Record<string, string>} */
const CAUSE_COLOURS = {
  'am-limit': '#8b6fd8', 'user-am-limit': '#bda9f0', 'max-parallel-apps': '#5b3fa8', 'user-limit': '#e8871e', 'queue-maximum': '#b5a020',
  'cluster-full': '#d9534f', borrowed: '#d6528a', fragmentation: '#28a9c4', reservation: '#a9744f', label: '#7d9c3a', locality: '#9fd3b8',
  heartbeat: GREY, gang: '#2fa37a', deadlock: '#8c1d18', order: '#3b82d6', predecessor: '#9dbfe8', topology: '#16696b',
};
/** @param {Run} run @param {number} cause */
const colourOfCause = (run, cause) => CAUSE_COLOURS[run.causeNames[cause][0]] ?? '#5b6575';

/** A sampled time is rounded to what the sampling can tell. @param {Run} run @param {number} ms */
function causeTime(run, ms) {
  if (!run.causesSampledEvery || ms === 0) return time(ms);
  if (ms < run.causesSampledEvery) return 'under ' + time(run.causesSampledEvery);
  const grain = [1e3, 1e4, 6e4, 6e5, 36e5].findLast(each => each <= run.causesSampledEvery) ?? 1;
  return 'about ' + time(Math.round(ms / grain) * grain);
}

/** @param {Run} run */
const samplingNote = run => run.causesSampledEvery ? ` This run is large, so causes were sampled, at least every ${time(run.causesSampledEvery)}.` : '';

/** A line for each cause, with its colour and meaning. @param {Element} parent @param {Run} run @param {[number, number?][]} causes */
function explainCauses(parent, run, causes) {
  const lines = element(parent, 'ul', '', 'causes');
  for (const [cause, ms] of causes) {
    const item = element(lines, 'li');
    element(item, 'span', '', 'swatch').style.background = colourOfCause(run, cause);
    element(item, 'b', run.causeNames[cause][0]);
    item.append(`${ms === undefined ? '' : ', ' + causeTime(run, ms)}: ${run.causeNames[cause][1]}`);
  }
}

/** By queue. For part of a run, they are those of the apps that lived in it. @param {Run} run @param {Focus} focus @returns {[string, CauseRow[]][]} */
function causesIn(run, focus) {
  if (focus.from === 0 && focus.to >= run.end) return run.causes.rows.filter(([queue]) => isWithin(queue, focus.queue));
  const byQueue = /** @type {Map<string, CauseRow[]>} */ (new Map());
  for (const app of appsIn(run, focus)) {
    const rows = byQueue.get(app.queue) ?? [];
    byQueue.set(app.queue, rows);
    for (const [cause, ms] of app.causes) {
      const row = rows.find(([known]) => known === cause) ?? rows[rows.push([cause, 0, 0]) - 1];
      row[1] += ms;
      row[2] += 1;
    }
  }
  return [...byQueue];
}

/** @param {Element} parent @param {Side[]} sides @param {Focus} focus */
function drawCauses(parent, sides, focus) {
  const MOST_BARS = 16;
  const total = (/** @type {CauseRow[]} */ causes) => causes.reduce((sum, [, ms]) => sum + ms, 0);
  const rows = sides.flatMap(({label, run}) => causesIn(run, focus).map(([queue, causes]) => ({queue: queue || '(none)', label, run, causes})));
  if (rows.length === 0) return;
  const {run} = sides[sides.length - 1];
  const isPart = focus.from > 0 || focus.to < run.end;
  const card = section(parent, 'Why apps waited', `Pending time, summed over the apps${isPart ? ' that lived in this span' : ''}, by what would have ended it.` +
                       samplingNote(run) + (isPart ? shownOf(run.apps, 'apps') : shownOf(run.causes, 'queues')));
  const queues = [...new Set([...rows].sort((left, right) => total(right.causes) - total(left.causes)).map(({queue}) => queue))];
  const bars = queues.flatMap(queue => rows.filter(row => row.queue === queue)).slice(0, MOST_BARS);
  const causes = [...new Set(rows.flatMap(row => row.causes.map(([cause]) => cause)))].sort((left, right) => left - right);
  const datasets = causes.map(cause => ({label: run.causeNames[cause][0], backgroundColor: colourOfCause(run, cause), maxBarThickness: 22,
                                         data: bars.map(bar => bar.causes.find(([known]) => known === cause)?.[1] ?? 0)}));
  chart(card, 'Pending time of each queue, by cause', {type: 'bar', data: {labels: bars.map(({queue, label}) => queue + (label && `, ${label}`)), datasets}, options: {
    indexAxis: 'y',
    scales: {x: {...timeAxis(0, Math.max(0, ...bars.map(bar => total(bar.causes)))), stacked: true}, y: {stacked: true}},
    plugins: {legend: {display: false}, tooltip: {callbacks: {label: (/** @type {any} */ item) => `${item.dataset.label}: ${causeTime(run, item.raw)}`}}}}},
        50 + 26 * bars.length);
  explainCauses(card, run, causes.map(cause => [cause]));
  const side = (/** @type {string} */ text) => sides.length > 1 ? [text] : [];
  table(card, 'Causes by queue', ['queue', ...side('side'), 'cause', {title: 'pending', format: ms => causeTime(run, ms)}, {title: 'apps', format: count}],
        rows.flatMap(row => row.causes.map(([cause, ms, apps]) => [row.queue, ...side(row.label), run.causeNames[cause][0], ms, apps])));
}
