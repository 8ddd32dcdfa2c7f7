# The weights of two departments and their teams date from before the work moved.
# known: root.ads.capacity=3.3w
# known: root.search.capacity=4.7w
# known: root.ads.bidding.capacity=2.7w
# known: root.ads.reports.capacity=1.3w
# known: root.search.index.capacity=1.5w
# known: root.search.ranking.capacity=0.5w
cluster:
  nodes:
    - {name: worker, count: 6, memory: 64Gi, vcores: 32}
scheduler:
  config: [weights.xml]
until: 3h
apps:
  - {name: bids, queue: bidding, user: al, submit: 0s, stages: [{count: 110, memory: 4Gi, duration: 120s}]}
  - {name: totals, queue: reports, user: bo, submit: 0s, stages: [{count: 50, memory: 4Gi, duration: 120s}]}
  - {name: crawl, queue: index, user: cy, submit: 0s, stages: [{count: 170, memory: 4Gi, duration: 120s}]}
  - {name: rank, queue: ranking, user: di, submit: 0s, stages: [{count: 60, memory: 4Gi, duration: 120s}]}
  - {name: archive, queue: reports, user: bo, submit: 5s, stages: [{count: 150, memory: 4Gi, duration: 120s}]}
expect:
  - {app: bids, end: {max: 690s}}
  - {app: totals, end: {max: 690s}}
  - {app: crawl, end: {max: 690s}}
  - {app: rank, end: {max: 690s}}
