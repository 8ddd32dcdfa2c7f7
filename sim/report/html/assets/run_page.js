// The page of one run.
'use strict';

drawAccount(main, data);
followFocus(main, [{label: '', run: data}], (place, focus) => {
  drawOverTime(place, [{label: '', run: data}], focus);
  drawApps(place, data, focus);
  drawNodes(place, data, focus);
});
