until: 5m
cluster:
  nodes:
  - {name: gpu, count: 4, memory: 256Gi, vcores: 48, gpus: 8}
scheduler:
  policy: volcano
  queues:
    a: {weight: 1}
    b: {weight: 3}
    c: {weight: 5, priority: 1}
  volcano:
    tiers:
    - plugins:
      - {name: priority}
      - {name: gang}
      - {name: conformance}
    - plugins:
      - {name: overcommit}
      - {name: drf}
      - {name: predicates}
      - {name: proportion}
      - name: nodeorder
        arguments: {leastrequested.weight: 3, balancedresource.weight: 2}
      - name: binpack
        arguments: {binpack.weight: 5, binpack.cpu: 5, binpack.resources: nvidia.com/gpu, binpack.resources.nvidia.com/gpu: 2}
apps:
- name: app0
  submit: 22865ms
  am: none
  queue: b
  gang: true
  stages:
  - {name: worker, count: 3, memory: 48Gi, vcores: 16, gpus: 4, duration: 6619ms}
- name: app1
  submit: 11608ms
  am: none
  queue: a
  stages:
  - {name: worker, count: 4, memory: 32Gi, vcores: 16, gpus: 4, duration: 85187ms}
- name: app2
  submit: 58004ms
  am: none
  queue: a
  stages:
  - {name: worker, count: 6, memory: 12Gi, vcores: 0.5, duration: 9035ms}
  - name: last
    count: 8
    memory: 24Gi
    vcores: 8
    gpus: 2
    duration: 18659ms
    after: [worker]
- name: app3
  submit: 118148ms
  am: none
  queue: b
  priority: 2
  stages:
  - {name: worker, count: 10, memory: 4Gi, vcores: 3, duration: 18240ms}
- name: app4
  submit: 96114ms
  am: none
  queue: b
  stages:
  - {name: worker, count: 10, memory: 24Gi, vcores: 8, gpus: 2, duration: 24163ms}
- name: app5
  submit: 100251ms
  am: none
  queue: b
  priority: 5
  gang: true
  stages:
  - {name: worker, count: 7, memory: 32Gi, vcores: 2, gpus: 2, duration: 73889ms}
- name: app6
  submit: 38079ms
  am: none
  queue: a
  gang: true
  min-available: 1
  stages:
  - {name: worker, count: 1, memory: 16Gi, vcores: 6, duration: 68187ms}
  - {name: helper, count: 3, memory: 2Gi, vcores: 1, gpus: 1, duration: 47485ms}
- name: app7
  submit: 39226ms
  am: none
  queue: b
  priority: 1
  gang: true
  stages:
  - {name: worker, count: 7, memory: 16Gi, vcores: 2, gpus: 2, duration: 87987ms}
  - name: last
    count: 10
    memory: 16Gi
    vcores: 2
    gpus: 1
    duration: 77180ms
    after: [worker]
