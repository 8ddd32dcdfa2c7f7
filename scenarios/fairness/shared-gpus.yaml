# Notebooks share the T4 devices, which leaves every V100 whole for the training job that comes later.
# With `--placement spread` they take a piece of each node, and the job waits for hours.
cluster:
  nodes:
    - {name: small, count: 2, memory: 64Gi, vcores: 16, gpus: 2, gpu-model: T4}
    - {name: big, count: 2, memory: 256Gi, vcores: 64, gpus: 4, gpu-model: V100}
scheduler:
  policy: hdrf
  placement: packing
apps:
  - {name: notebooks, am: none, stages: [{count: 12, memory: 4Gi, vcores: 0.5, gpus: 0.3, duration: 8h}]}
  - name: training
    submit: 10m
    am: none
    gang: true
    stages: [{count: 2, memory: 128Gi, vcores: 32, gpus: 4, gpu-models: [V100], duration: 2h}]
expect:
  - {app: training, wait: {max: 0}}
