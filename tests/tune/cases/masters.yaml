# The master limit keeps small jobs out of one queue, while two others need their room.
# known: root.ci.maximum-am-resource-percent=0.4
# known: root.ci.capacity=30
# known: root.bi.capacity=20
# known: root.batch.maximum-capacity=55
cluster:
  nodes:
    - {name: worker, count: 4, memory: 64Gi, vcores: 32}
scheduler:
  config: [masters.xml]
until: 3h
apps:
  - {name: reindex, queue: batch, user: bob, submit: 0s, stages: [{count: 90, memory: 4Gi, duration: 400s}]}
  - {name: build-0, queue: ci, user: jenkins, submit: 20s, stages: [{count: 2, memory: 2Gi, duration: 240s}]}
  - {name: build-1, queue: ci, user: jenkins, submit: 28s, stages: [{count: 2, memory: 2Gi, duration: 240s}]}
  - {name: build-2, queue: ci, user: jenkins, submit: 36s, stages: [{count: 2, memory: 2Gi, duration: 240s}]}
  - {name: build-3, queue: ci, user: jenkins, submit: 44s, stages: [{count: 2, memory: 2Gi, duration: 240s}]}
  - {name: build-4, queue: ci, user: jenkins, submit: 52s, stages: [{count: 2, memory: 2Gi, duration: 240s}]}
  - {name: build-5, queue: ci, user: jenkins, submit: 60s, stages: [{count: 2, memory: 2Gi, duration: 240s}]}
  - {name: build-6, queue: ci, user: jenkins, submit: 68s, stages: [{count: 2, memory: 2Gi, duration: 240s}]}
  - {name: build-7, queue: ci, user: jenkins, submit: 76s, stages: [{count: 2, memory: 2Gi, duration: 240s}]}
  - {name: build-8, queue: ci, user: jenkins, submit: 84s, stages: [{count: 2, memory: 2Gi, duration: 240s}]}
  - {name: build-9, queue: ci, user: jenkins, submit: 92s, stages: [{count: 2, memory: 2Gi, duration: 240s}]}
  - {name: build-10, queue: ci, user: jenkins, submit: 100s, stages: [{count: 2, memory: 2Gi, duration: 240s}]}
  - {name: build-11, queue: ci, user: jenkins, submit: 108s, stages: [{count: 2, memory: 2Gi, duration: 240s}]}
  - {name: build-12, queue: ci, user: jenkins, submit: 116s, stages: [{count: 2, memory: 2Gi, duration: 240s}]}
  - {name: build-13, queue: ci, user: jenkins, submit: 124s, stages: [{count: 2, memory: 2Gi, duration: 240s}]}
  - {name: build-14, queue: ci, user: jenkins, submit: 132s, stages: [{count: 2, memory: 2Gi, duration: 240s}]}
  - {name: build-15, queue: ci, user: jenkins, submit: 140s, stages: [{count: 2, memory: 2Gi, duration: 240s}]}
  - {name: build-16, queue: ci, user: jenkins, submit: 148s, stages: [{count: 2, memory: 2Gi, duration: 240s}]}
  - {name: build-17, queue: ci, user: jenkins, submit: 156s, stages: [{count: 2, memory: 2Gi, duration: 240s}]}
  - {name: build-18, queue: ci, user: jenkins, submit: 164s, stages: [{count: 2, memory: 2Gi, duration: 240s}]}
  - {name: build-19, queue: ci, user: jenkins, submit: 172s, stages: [{count: 2, memory: 2Gi, duration: 240s}]}
  - {name: board-0, queue: bi, user: bea, submit: 100s, stages: [{count: 8, memory: 4Gi, duration: 150s}]}
  - {name: board-1, queue: bi, user: bea, submit: 300s, stages: [{count: 8, memory: 4Gi, duration: 150s}]}
  - {name: board-2, queue: bi, user: bea, submit: 500s, stages: [{count: 8, memory: 4Gi, duration: 150s}]}
  - {name: board-3, queue: bi, user: bea, submit: 700s, stages: [{count: 8, memory: 4Gi, duration: 150s}]}
expect:
  - {queue: ci, wait-p95: {max: 160s}}
  - {app: reindex, end: {max: 1350s}}
  - {queue: bi, end: {max: 960s}}
  - {queue: bi, wait-p95: {max: 30s}}
