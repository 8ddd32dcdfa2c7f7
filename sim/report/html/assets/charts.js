// Colours, axes and Chart.js.
'use strict';

const PALETTE = ['#3b82d6', '#e8871e', '#2fa37a', '#d6528a', '#8b6fd8', '#b5a020', '#28a9c4', '#d9534f', '#7d9c3a', '#a9744f'];
const GREY = '#8a94a3';
/** @param {number} index */
const colour = index => PALETTE[index % PALETTE.length];
/** @param {string} name */
const themed = name => getComputedStyle(document.documentElement).getPropertyValue(name).trim();
const darkTheme = matchMedia('(prefers-color-scheme: dark)');

/** An axis of milliseconds, with ticks at round times. @param {number} from @param {number} to */
function timeAxis(from, to) {
  const most = innerWidth < 600 ? 4 : 7;
  const steps = [1, 2, 5, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 14400, 21600, 43200].map(seconds => seconds * 1000);
  const step = steps.find(each => (to - from) / each <= most) ?? Math.ceil((to - from) / most / 864e5) * 864e5;
  const first = Math.ceil(from / step);
  const afterBuildTicks = (/** @type {{ticks: unknown}} */ axis) => {
    axis.ticks = Array.from({length: Math.floor(to / step) - first + 1}, (_, index) => ({value: (first + index) * step}));
  };
  return {type: 'linear', min: from, max: Math.max(to, from + 1), afterBuildTicks, ticks: {maxRotation: 0, callback: time}};
}

/** `name` stands for it to those who cannot see it. @param {Element} parent @param {string} name @param {object} config */
function chart(parent, name, config, height = 260) {
  const box = element(parent, 'div', '', 'chart');
  box.style.height = height + 'px';
  return new Chart(Object.assign(element(box, 'canvas'), {role: 'img', ariaLabel: name}), config);
}

function followTheme() {
  Chart.defaults.color = themed('--quiet');
  for (const each of Object.values(Chart.instances)) {
    for (const scale of Object.values(each.config.options.scales)) scale.ticks.color = Chart.defaults.color;
    each.update();
  }
}

Object.assign(Chart.defaults, {animation: false, maintainAspectRatio: false, borderColor: '#8a94a330'});
Chart.defaults.plugins.legend.position = 'bottom';
Chart.defaults.plugins.legend.labels.boxWidth = 14;
followTheme();
darkTheme.addEventListener('change', followTheme);
addEventListener('beforeprint', followTheme);
addEventListener('afterprint', followTheme);
