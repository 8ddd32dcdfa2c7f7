# A PyTorch job on two GPU machines, beside a notebook that holds one GPU.
# `fairway launch scenarios/training-job.yaml bert --dry-run` shows its wiring.
cluster:
  nodes:
    - {name: gpu, count: 2, memory: 512Gi, vcores: 40, gpus: 8, gpu-links: dgx-1}
apps:
  - {name: notebook, am: none, stages: [{memory: 16Gi, gpus: 1, duration: 8h}]}
  - name: bert
    submit: 1m
    framework: pytorch
    stages:
      - {name: master, memory: 64Gi, vcores: 4, gpus: 4, duration: 2h}
      - {name: worker, count: 2, memory: 64Gi, vcores: 4, gpus: 4, duration: 2h}
expect:
  - {app: bert, outcome: finished, end: {max: 2h2m}}
