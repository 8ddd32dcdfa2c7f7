# The example of Ghodsi et al. (NSDI 2011). With 3 and 2 tasks, each app holds two thirds of its dominant resource.
until: 1h
cluster:
  nodes:
    - {name: pool, memory: 18Gi, vcores: 9}
scheduler:
  policy: hdrf
apps:
  - {name: a, am: none, stages: [{count: 1000, memory: 4Gi, vcores: 1, duration: 7m}]}
  - {name: b, am: none, stages: [{count: 1000, memory: 1Gi, vcores: 3, duration: 5m}]}
expect:
  - {app: a, at: 1s, usage: {memory: 12Gi, vcores: 3}}
  - {app: b, at: 1s, usage: {memory: 2Gi, vcores: 6}}
  - {app: a, at: 1h, usage: {memory: 12Gi, vcores: 3}}
  - {app: b, at: 1h, usage: {memory: 2Gi, vcores: 6}}
