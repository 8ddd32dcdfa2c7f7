# On paper a master of 1,023 MiB and seven workers of 1,568 MiB fit in 12 GiB. Each ask grows to the next multiple of
# the minimum allocation, though, and at 1,664 MiB the seventh has no room.
# Cure: --set yarn.scheduler.minimum-allocation-mb=32
until: 1m
cluster:
  nodes: [{memory: 12Gi, vcores: 8}]
scheduler:
  calculator: memory
  properties:
    yarn.scheduler.minimum-allocation-mb: 128
apps:
  - {name: clicks, am: {memory: 1023Mi}, stages: [{name: worker, count: 7, memory: 1568Mi, duration: forever}]}
expect:
  - {app: clicks, at: 1m, usage: {memory: 11008Mi}}  # 1,024 + 6 x 1,664
  - {app: clicks, pending: 1m}
