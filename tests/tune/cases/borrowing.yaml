# A nightly job cannot borrow, but if it borrows everything the analysts and the trainer wait.
# known: root.etl.user-limit-factor=3
# known: root.etl.maximum-capacity=70
cluster:
  nodes:
    - {name: worker, count: 6, memory: 64Gi, vcores: 32}
scheduler:
  config: [borrowing.xml]
until: 3h
apps:
  - {name: nightly, queue: etl, user: airflow, submit: 0s, stages: [{count: 130, memory: 4Gi, duration: 600s}]}
  - {name: train, queue: ml, user: mia, submit: 90s, stages: [{count: 16, memory: 4Gi, duration: 900s}]}
  - {name: query-0, queue: adhoc, user: ana, submit: 120s, stages: [{count: 10, memory: 4Gi, duration: 100s}]}
  - {name: query-1, queue: adhoc, user: ben, submit: 270s, stages: [{count: 10, memory: 4Gi, duration: 100s}]}
  - {name: query-2, queue: adhoc, user: ana, submit: 420s, stages: [{count: 10, memory: 4Gi, duration: 100s}]}
  - {name: query-3, queue: adhoc, user: ben, submit: 570s, stages: [{count: 10, memory: 4Gi, duration: 100s}]}
  - {name: query-4, queue: adhoc, user: ana, submit: 720s, stages: [{count: 10, memory: 4Gi, duration: 100s}]}
  - {name: query-5, queue: adhoc, user: ben, submit: 870s, stages: [{count: 10, memory: 4Gi, duration: 100s}]}
expect:
  - {app: nightly, end: {max: 1360s}}
  - {app: train, end: {max: 1120s}}
  - {queue: adhoc, wait-p95: {max: 30s}}
