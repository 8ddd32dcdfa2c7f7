// The result of tune, with a plot of the trade between two targets that conflict.
'use strict';

{
  const card = section(main, data.headline);
  /** @type {{targets: {title: string, unit: string}[], configs: {got: Time[]}[]} | null} */
  const trade = data.trade;
  if (trade) {
    const [x, y] = trade.targets.map(({title, unit}) => ({beginAtZero: true, title: {display: true, text: title}, ticks: {callback: spellerOf(unit)}}));
    const datasets = trade.configs.map(({got}, index) => ({label: String.fromCharCode(65 + index), data: [{x: got[0], y: got[1]}], backgroundColor: colour(index), pointRadius: 7}));
    chart(card, 'The configs of the trade', {type: 'scatter', data: {datasets}, options: {scales: {x, y}}}, 340);
  }
  written(main, data.html);
}
