// The list of apps, and one app's story.
'use strict';

/** @param {AppRow} row */
function appOf([name, user, queue, outcome, submit, start, firstTask, end, deadline, isLate, pending, preemptions, causes, after, setback]) {
  const wait = submit === null ? undefined : firstTask === null ? null : firstTask - submit;
  return {name, user, queue, outcome, submit, start, firstTask, end, deadline, isLate, pending, preemptions, causes, after, setback, wait};
}

/** In order of submission. @param {Run} run @param {Focus} focus */
function appsIn(run, focus) {
  return run.apps.rows.map(appOf)
    .filter(app => isWithin(app.queue, focus.queue) && (app.submit ?? run.end) <= focus.to && (app.end ?? run.end) >= focus.from)
    .sort((left, right) => (left.submit ?? run.end) - (right.submit ?? run.end));
}

/** @param {Element} parent @param {Side} side @param {Focus} focus */
function drawApp(parent, {label, run}, focus) {
  const card = section(parent, `The app ${focus.app}${label && `, ${label}`}`);
  card.className = 'chosen';
  const app = run.apps.rows.map(appOf).find(({name}) => name === focus.app);
  if (!app) return void element(card, 'p', `It is not on this page.${shownOf(run.apps, 'apps')} fairway why tells of any app.`);
  const at = (/** @type {Time} */ ms) => ms === null ? 'never' : time(ms);
  facts(card, [['user', app.user], ['queue', app.queue || 'none'], ['outcome', app.outcome], ['submitted', at(app.submit)], ['first container', at(app.start)],
               ['first task', at(app.firstTask)], ['end', at(app.end)],
               ['deadline', app.deadline === null ? 'none' : `${time(app.deadline)}, ${app.isLate ? 'missed' : 'not missed'}`]]);
  if (app.setback) element(card, 'p', `It did not finish: ${app.setback}.`);
  if (app.after.length > 0) {
    const predecessors = element(card, 'p', 'It is submitted after: ');
    for (const name of app.after) {
      link(predecessors, name, placeOf(focus, {app: name}));
      predecessors.append(' ');
    }
  }
  element(card, 'h3', `Pending for ${time(app.pending)}`);
  if (run.causesSampledEvery) element(card, 'p', samplingNote(run));
  const bar = element(card, 'div', '', 'split');
  for (const [cause, ms] of app.causes) Object.assign(element(bar, 'span').style, {flexGrow: ms, background: colourOfCause(run, cause)});
  explainCauses(card, run, app.causes);
  if (app.queue && app.submit !== null) link(card, 'Its queue while it ran', placeOf(focus, {queue: app.queue, from: app.submit, to: app.end ?? run.end, app: ''}));
}

/** @param {Element} place @param {Run} run @param {ReturnType<typeof appOf>[]} apps @param {Focus} focus */
function drawAppList(place, run, apps, focus) {
  element(place, 'p', countOf(apps.length, 'app')).role = 'status';
  const drawn = apps.filter(app => app.submit !== null);
  if (drawn.length > 0) {
    /** @param {string} label @param {string} tint @param {(app: typeof apps[0]) => Time[] | null} span */
    const bars = (label, tint, span) => ({label, backgroundColor: tint, data: drawn.map(span), grouped: false, maxBarThickness: 16,
                                          barPercentage: 1, categoryPercentage: drawn.length > 100 ? 1 : 0.75});
    chart(place, 'Each app from its submission to its end', {type: 'bar', data: {labels: drawn.map(app => app.name), datasets: [
      bars('waiting for its first task', colour(1), app => [app.submit, app.firstTask ?? app.end ?? run.end]),
      bars('running', colour(0), app => app.firstTask === null ? null : [app.firstTask, app.end ?? run.end])]}, options: {
      indexAxis: 'y', interaction: {mode: 'nearest', axis: 'y', intersect: false},
      onClick: (/** @type {unknown} */ _, /** @type {{index: number}[]} */ [bar]) => bar && (location.hash = placeOf(focus, {app: drawn[bar.index].name})),
      scales: {x: timeAxis(focus.from, focus.to), y: {display: drawn.length <= 30, grid: {display: false}, ticks: {autoSkip: false}}},
      plugins: {tooltip: {callbacks: {label: (/** @type {any} */ item) => item.raw && `${item.dataset.label}: ${time(item.raw[1] - item.raw[0])}`}}}}},
          Math.min(90 + 18 * drawn.length, 520));
  }
  const times = ['submitted', 'wait', 'pending', 'end'].map(title => ({title, format: time}));
  table(place, 'Apps', [{title: 'app', linkOf: name => placeOf(focus, {app: name})}, 'queue', 'user', {title: 'outcome', classOf: text => text.endsWith('late') ? 'bad' : ''},
                        ...times, 'main cause', {title: 'preemptions', format: count}],
        apps.map(app => [app.name, app.queue, app.user, app.outcome + (app.isLate ? ', late' : ''), app.submit ?? undefined, app.wait, app.pending,
                         app.end ?? undefined, app.causes.length ? run.causeNames[app.causes[0][0]][0] : '', app.preemptions]));
}

let appSearch = '';

/** @param {Element} parent @param {Run} run @param {Focus} focus */
function drawApps(parent, run, focus) {
  const card = section(parent, 'Apps', 'Choose an app to see why it waited.' + shownOf(run.apps, 'apps: those in the findings, the longest waits and an even sample'));
  const search = Object.assign(element(element(card, 'label', 'Find by name, user or queue'), 'input'), {type: 'search', value: appSearch});
  const place = element(card, 'div');
  const draw = () => {
    appSearch = search.value;
    const wanted = appSearch.trim().toLowerCase();
    clear(place);
    drawAppList(place, run, appsIn(run, focus).filter(app => [app.name, app.user, app.queue].some(text => text.toLowerCase().includes(wanted))), focus);
  };
  search.oninput = draw;
  draw();
}
