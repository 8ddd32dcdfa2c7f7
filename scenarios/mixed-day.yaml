# A day on a shared cluster: Flink streams that never stop, Spark pipelines with deadlines, and analysts on Tez.
# The workload is invented. Its times are not whole seconds, so that apps do not always meet the same node first.
until: 24h
cluster:
  heartbeat-seed: 1
  nodes:
    - {name: worker, count: 24, memory: 128Gi, vcores: 32}
scheduler:
  queues:
    streaming: {capacity: 20, disable_preemption: true}
    etl: {capacity: 50, user-limit-factor: 2}
    adhoc: {capacity: 30, maximum-capacity: 60, user-limit-factor: 2, minimum-user-limit-percent: 25, ordering-policy: fair}
  properties:
    yarn.resourcemanager.scheduler.monitor.enable: true

x-flink: &flink {queue: streaming, user: flink, running: true, am: {memory: 4Gi, startup: 20s, keep-containers: true}}
x-spark: &spark {queue: etl, user: airflow, am: {memory: 4Gi, vcores: 2, startup: 15s}}
x-executors: &executors {memory: 16Gi, vcores: 4, reuse: true}
x-tez: &tez {queue: adhoc, am: {memory: 2Gi, startup: 8s, linger: 10m}}
x-tez-tasks: &tez-tasks {memory: 4Gi, reuse: true}

apps:
  - {<<: *flink, name: clickstream, stages: [{name: taskmanager, count: 24, memory: 16Gi, vcores: 4, duration: forever}]}
  - {<<: *flink, name: fraud, stages: [{name: taskmanager, count: 12, memory: 8Gi, vcores: 2, duration: forever}]}

  # The nightly pipeline, due by 06:00.
  - <<: *spark
    name: ingest
    submit: 30m137ms
    stages:
      - {<<: *executors, name: read, work: 110h, task: 45s, count: {min: 4, max: 140}}
      - {<<: *executors, name: write, work: 25h, count: {max: 60}, after: [read]}
  - <<: *spark
    name: sessions
    submit: 30m
    after: [ingest]
    stages:
      - {<<: *executors, name: shuffle, work: 140h, task: 90s, count: {min: 4, max: 120}}
      - {<<: *executors, name: merge, work: 30h, count: {max: 80}, after: [shuffle]}
  - <<: *spark
    name: features
    submit: 30m
    after: [ingest]
    stages: [{<<: *executors, work: 70h, task: 2m, count: {min: 2, max: 60}}]
  - <<: *spark
    name: publish
    submit: 30m
    after: [sessions, features]
    deadline: 5h30m
    stages: [{<<: *executors, work: 20h, count: {min: 2, max: 40}}]

  - <<: *spark
    name: hourly
    user: oozie
    submit: 5m412ms
    every: 1h3ms
    deadline: 45m
    stages: [{<<: *executors, work: 9h, count: {min: 2, max: 48}}]
  - <<: *spark
    name: backfill
    user: dana
    submit: 10h20m731ms
    stages: [{<<: *executors, work: 520h, task: 3m, count: {min: 2, max: 160}}]

  # Office hours.
  - <<: *tez
    name: dashboard
    user: superset
    submit: 7h593ms
    every: 10m271ms
    times: 72
    stages:
      - {<<: *tez-tasks, name: map, count: 40, duration: 25s}
      - {<<: *tez-tasks, name: reduce, count: 8, duration: 15s, after: [map]}
  - <<: *tez
    name: ana
    user: ana
    submit: 9h4m219ms
    every: 37m853ms
    times: 13
    stages:
      - {<<: *tez-tasks, name: scan, count: 180, duration: 70s}
      - {<<: *tez-tasks, name: join, count: 60, duration: 50s, after: [scan]}
      - {<<: *tez-tasks, name: follow-up, count: 30, duration: 20s, after: [join], delay: 4m}
  - <<: *tez
    name: ben
    user: ben
    submit: 9h31m887ms
    every: 53m119ms
    times: 9
    stages:
      - {<<: *tez-tasks, name: scan, count: 400, duration: 2m}
      - {<<: *tez-tasks, name: group, count: 50, duration: 90s, after: [scan]}

events:
  - {at: 3h10m, remove-node: worker-7}
  - {at: 4h, add-node: {name: worker-7, memory: 128Gi, vcores: 32}}

expect:
  - {app: publish, end: {max: 6h}}
  - {queue: adhoc, wait-p95: {max: 2m}}
  - {queue: streaming, preemptions: 0}
