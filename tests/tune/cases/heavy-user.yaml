# One user fills the research queue before the others come, and production has more than it needs.
# known: root.research.capacity=50
# known: root.prod.capacity=30
# known: root.research.minimum-user-limit-percent=25
# known: root.backfill.maximum-capacity=30
cluster:
  nodes:
    - {name: worker, count: 6, memory: 64Gi, vcores: 32}
scheduler:
  config: [heavy-user.xml]
until: 3h
apps:
  - {name: grid, queue: research, user: hal, submit: 0s, stages: [{count: 200, memory: 4Gi, duration: 200s}]}
  - {name: replay, queue: backfill, user: bo, submit: 0s, stages: [{count: 150, memory: 4Gi, duration: 300s}]}
  - {name: notebook-0, queue: research, user: student0, submit: 60s, stages: [{count: 6, memory: 4Gi, duration: 120s}]}
  - {name: notebook-1, queue: research, user: student1, submit: 150s, stages: [{count: 6, memory: 4Gi, duration: 120s}]}
  - {name: notebook-2, queue: research, user: student2, submit: 240s, stages: [{count: 6, memory: 4Gi, duration: 120s}]}
  - {name: notebook-3, queue: research, user: student3, submit: 330s, stages: [{count: 6, memory: 4Gi, duration: 120s}]}
  - {name: notebook-4, queue: research, user: student4, submit: 420s, stages: [{count: 6, memory: 4Gi, duration: 120s}]}
  - {name: hourly-0, queue: prod, user: svc, submit: 100s, stages: [{count: 16, memory: 4Gi, duration: 200s}]}
  - {name: hourly-1, queue: prod, user: svc, submit: 400s, stages: [{count: 16, memory: 4Gi, duration: 200s}]}
  - {name: hourly-2, queue: prod, user: svc, submit: 700s, stages: [{count: 16, memory: 4Gi, duration: 200s}]}
  - {name: hourly-3, queue: prod, user: svc, submit: 1000s, stages: [{count: 16, memory: 4Gi, duration: 200s}]}
expect:
  - {app: grid, end: {max: 1130s}}
  - {user: student1, wait: {max: 60s}}
  - {user: student3, end: {max: 520s}}
  - {queue: prod, end: {max: 1350s}}
  - {queue: prod, wait-p95: {max: 30s}}
  - {app: replay, end: {max: 2010s}}
