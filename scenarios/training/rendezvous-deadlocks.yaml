# Two jobs each need all 32 GPUs. YARN grants containers one at a time, so each gets half, and both wait for ever.
# gangs-take-turns.yaml is the cure.
until: 1h
cluster:
  nodes:
    - {name: gpu, count: 4, memory: 256Gi, vcores: 64, gpus: 8}
scheduler:
  queues:
    vision: {capacity: 50, user-limit-factor: 2}
    speech: {capacity: 50, user-limit-factor: 2}
apps:
  - {name: resnet, queue: vision, rendezvous: true, stages: &job [{count: 4, memory: 64Gi, vcores: 16, gpus: 8, duration: 600s}]}
  - {name: whisper, queue: speech, rendezvous: true, stages: *job}
expect:
  - {outcome: {finished: 0}}
  - {queue: vision, usage: {gpus: 16}}
  - {queue: speech, usage: {gpus: 16}}
