# A nightly job borrows idle room, and two analysts arrive while it runs.
cluster:
  nodes:
    - {name: worker, count: 10, memory: 64Gi, vcores: 16}
scheduler:
  config: [config/capacity-scheduler.xml]
apps:
  - name: nightly
    queue: etl
    user: airflow
    stages:
      - {name: map, count: 280, memory: 4Gi, duration: 10m}
      - {name: reduce, count: 20, memory: 8Gi, vcores: 2, duration: 5m, after: [map]}
  - {name: report, queue: adhoc, user: ana, submit: 2m, stages: [{count: 24, memory: 4Gi, duration: 3m}]}
  - {name: lookup, queue: adhoc, user: ben, submit: 3m, stages: [{count: 4, memory: 2Gi, duration: 30s}]}
expect:
  - {queue: adhoc, wait-p95: {max: 3m}}
  - {app: nightly, end: {max: 30m}}
