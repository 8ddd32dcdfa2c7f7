# Every node has 3 GiB free, which is too little for "wide". It reserves nodes instead, and what it reserves counts as
# used. The queue is then full on paper, so the 1 GiB tasks of "tiny" wait until "resident" ends.
until: 11m
cluster:
  nodes: [{count: 4, memory: 8Gi, vcores: 8}]
scheduler:
  calculator: memory
apps:
  - {name: resident, user: ana, am: none, stages: [{count: 4, memory: 5Gi, duration: 10m}]}
  - {name: wide, user: ben, submit: 10s, am: none, stages: [{count: 3, memory: 4Gi, duration: forever}]}
  - {name: tiny, user: cho, submit: 20s, am: none, stages: [{count: 3, memory: 1Gi, duration: forever}]}
expect:
  - {at: 5m, usage: {memory: 20Gi}}
  - {app: wide, wait: 590s}
  - {app: tiny, wait: 580.75s}
