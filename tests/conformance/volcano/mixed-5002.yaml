until: 5m
cluster:
  nodes:
  - {name: gpu, count: 4, memory: 384Gi, vcores: 64, gpus: 4}
  - {name: old, count: 1, memory: 96Gi, vcores: 30, gpus: 2}
scheduler:
  policy: volcano
  queues:
    a: {weight: 1}
    b:
      weight: 1
      capability: {gpus: 7}
    c: {weight: 1}
  volcano:
    period: 500ms
    actions: enqueue, allocate, preempt, backfill
    tiers:
    - plugins:
      - {name: priority}
      - {name: gang, enablePreemptable: false}
      - {name: conformance}
    - plugins:
      - {name: drf, enablePreemptable: false}
      - {name: predicates}
      - {name: proportion}
      - {name: nodeorder}
      - name: binpack
        arguments: {binpack.weight: 5, binpack.resources: nvidia.com/gpu, binpack.resources.nvidia.com/gpu: 10}
apps:
- name: app0
  submit: 0
  am: none
  queue: b
  stages:
  - {name: worker, count: 9, memory: 16Gi, vcores: 8, gpus: 2, duration: 150}
- name: app1
  submit: 1
  am: none
  queue: missing
  stages:
  - {name: helper, count: 1, memory: 12Gi, vcores: 3, duration: 41}
  - {name: worker, count: 7, memory: 16Gi, vcores: 8, gpus: 2, duration: 14}
- name: app2
  submit: 76
  am: none
  queue: a
  priority: 10
  gang: true
  min-available: 3
  stages:
  - {name: worker, count: 3, memory: 2Gi, vcores: 2, gpus: 1, duration: 52}
- name: app3
  submit: 77
  am: none
  queue: c
  gang: true
  min-available: 2
  stages:
  - {name: worker, count: 4, memory: 32Gi, vcores: 16, gpus: 4, duration: 87}
  - {name: helper, count: 2, memory: 0, vcores: 0, duration: 16}
  - name: last
    count: 2
    memory: 12Gi
    vcores: 6
    gpus: 1
    duration: 23
    after: [worker]
- name: app4
  submit: 48
  am: none
  priority: 10
  stages:
  - {name: worker, count: 8, memory: 12Gi, vcores: 6, gpus: 1, duration: 58}
- name: app5
  submit: 36
  am: none
  queue: a
  stages:
  - {name: helper, count: 3, memory: 32Gi, vcores: 4, gpus: 4, duration: 58}
  - {name: worker, count: 5, memory: 32Gi, vcores: 4, gpus: 2, duration: 65}
  - name: last
    count: 10
    memory: 2Gi
    vcores: 1
    gpus: 1
    duration: 69
    after: [worker]
- name: app6
  submit: 17
  am: none
  queue: b
  priority: 2
  stages:
  - {name: worker, count: 6, memory: 0, vcores: 0, duration: 70}
  - name: last
    count: 4
    memory: 4Gi
    vcores: 1.25
    duration: 13
    after: [worker]
- name: app7
  submit: 0
  am: none
  queue: a
  priority: 10
  gang: true
  stages:
  - {name: worker, count: 1, memory: 32Gi, vcores: 4, gpus: 2, duration: 27}
- name: app8
  submit: 39
  am: none
  queue: c
  priority: 1
  stages:
  - {name: worker, count: 4, memory: 12Gi, vcores: 4, duration: 49}
- name: app9
  submit: 1
  am: none
  queue: b
  gang: true
  stages:
  - {name: worker, count: 10, memory: 16Gi, vcores: 2, gpus: 1, duration: 83}
  - name: last
    count: 1
    memory: 16Gi
    vcores: 2
    gpus: 2
    duration: 80
    after: [worker]
- name: app10
  submit: 55
  am: none
  queue: a
  priority: 1
  gang: true
  min-available: 1
  stages:
  - {name: worker, count: 1, memory: 4Gi, vcores: 2, gpus: 1, duration: 84}
  - name: last
    count: 4
    memory: 2Gi
    vcores: 1
    duration: 75
    after: [worker]
- name: app11
  submit: 95
  am: none
  queue: c
  priority: 1
  gang: true
  min-available: 3
  stages:
  - {name: worker, count: 9, memory: 8Gi, vcores: 6, gpus: 1, duration: 22}
events:
- {at: 53, remove-node: gpu-1}
- at: 58
  add-node: {name: gpu-1, memory: 384Gi, vcores: 64, gpus: 4}
- at: 103
  add-node: {name: spare, count: 2, memory: 128Gi, vcores: 32, gpus: 4}
- {at: 128, remove-node: gpu-0}
- at: 168
  add-node: {name: gpu-0, memory: 384Gi, vcores: 64, gpus: 4}
