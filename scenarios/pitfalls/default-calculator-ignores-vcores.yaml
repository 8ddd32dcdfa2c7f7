# Hadoop's default calculator schedules by memory alone. These tasks want 24 cores between them, all land on a node
# that has 8, and the books show one vcore for each.
# Cure: calculator: dominant
until: 1m
cluster:
  nodes: [{memory: 16Gi, vcores: 8}]
scheduler:
  calculator: memory
apps:
  - {name: encode, stages: [{count: 6, memory: 2Gi, vcores: 4, duration: forever}]}
expect:
  - {app: encode, at: 1m, usage: {memory: 13Gi, vcores: 7}}
