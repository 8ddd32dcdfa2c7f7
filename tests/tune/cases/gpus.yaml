# A sweep of trials takes every GPU, and training, notebooks and a rollout all come after it.
# known: root.research.vision.maximum-capacity=35
# known: root.research.notebooks.user-limit-factor=3
# known: root.research.notebooks.maximum-am-resource-percent=0.5
cluster:
  nodes:
    - {name: gpu, count: 6, memory: 128Gi, vcores: 48, gpus: 8}
scheduler:
  config: [gpus.xml]
until: 3h
apps:
  - {name: trials, queue: vision, user: vi, stages: [{count: 60, memory: 8Gi, vcores: 2, gpus: 1, duration: 600s}]}
  - {name: asr, queue: speech, user: sam, submit: 60s, stages: [{count: 8, memory: 8Gi, vcores: 4, gpus: 2, duration: 900s}]}
  - {name: book-0, queue: notebooks, user: ana, submit: 100s, stages: [{count: 3, memory: 4Gi, gpus: 1, duration: 500s}]}
  - {name: book-1, queue: notebooks, user: ana, submit: 160s, stages: [{count: 3, memory: 4Gi, gpus: 1, duration: 500s}]}
  - {name: rollout, queue: serving, user: ops, submit: 200s, stages: [{count: 10, memory: 8Gi, gpus: 1, duration: 700s}]}
expect:
  - {app: trials, end: {max: 3100s}}
  - {app: asr, end: {max: 1050s}}
  - {queue: notebooks, end: {max: 720s}}
  - {app: rollout, end: {max: 950s}}
