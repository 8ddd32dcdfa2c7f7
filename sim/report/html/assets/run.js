// What a run came to, in words.
'use strict';

/** @param {Element} parent @param {Account} account */
function drawFindings(parent, {findings}) {
  const card = section(parent, 'Findings', findings.all ? shownOf(findings, 'findings') : 'No expectation failed, no deadline was missed, and nothing is stuck.');
  card.className = findings.all ? 'findings' : '';
  for (const {text, details} of findings.rows) {
    element(card, 'h3', text);
    const lines = element(card, 'ul');
    for (const detail of details) {
      const item = element(lines, 'li');
      if (detail.link) link(item, detail.name ?? '', detail.link);
      item.append(`${detail.link && detail.text ? ': ' : ''}${detail.text ?? ''} `);
      if (detail.spanLink) link(item, `See ${detail.span}`, detail.spanLink);
    }
  }
}

/** @param {Element} parent @param {Run} run */
function drawAccount(parent, {account}) {
  drawFindings(parent, account);
  const card = section(parent, 'What was run');
  for (const text of account.headline) element(card, 'p', text, 'lead');
  facts(card, account.inputs, 'inputs');
  if (account.warnings.all) {
    element(card, 'h3', countOf(account.warnings.all, 'warning') + shownOf(account.warnings, 'warnings'));
    const lines = element(card, 'ul');
    for (const text of account.warnings.rows) element(lines, 'li', text);
  }
  written(parent, account.html);
}

/** The charts that lay all sides on the same axes. @param {Element} parent @param {Side[]} sides @param {Focus} focus */
function drawOverTime(parent, sides, focus) {
  if (focus.app) sides.forEach(side => drawApp(parent, side, focus));
  drawShares(parent, sides, focus);
  drawQueueUse(parent, sides, focus);
  drawCauses(parent, sides, focus);
}
