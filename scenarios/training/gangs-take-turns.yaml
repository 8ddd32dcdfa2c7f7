# The jobs of rendezvous-deadlocks.yaml as gangs: each gets all its GPUs at once or holds none, so they take turns.
cluster:
  nodes:
    - {name: gpu, count: 4, memory: 256Gi, vcores: 64, gpus: 8}
scheduler:
  queues:
    vision: {capacity: 50, user-limit-factor: 2}
    speech: {capacity: 50, user-limit-factor: 2}
apps:
  - {name: resnet, queue: vision, gang: true, stages: &job [{count: 4, memory: 64Gi, vcores: 16, gpus: 8, duration: 600s}]}
  - {name: whisper, queue: speech, gang: true, stages: *job}
expect:
  - {outcome: finished, end: {min: 1200s, max: 1205s}}
  - {wait-p50: {max: 2s}, wait-max: {min: 600s, max: 603s}}
