until: 5m
cluster:
  nodes:
  - {name: old, count: 2, memory: 96Gi, vcores: 24, gpus: 1}
  - {name: lab, count: 2, memory: 128Gi, vcores: 32, gpus: 8, label: x}
  - {name: cpu, count: 3, memory: 64Gi, vcores: 16}
  - {name: gpu, count: 4, memory: 384Gi, vcores: 32, gpus: 8}
  shared-labels: [x]
scheduler:
  policy: volcano
  queues:
    a:
      deserved: {memory: 725Gi, vcores: 96, gpus: 16}
    b:
      deserved: {memory: 1450Gi, vcores: 192, gpus: 33}
  volcano:
    period: 500ms
    actions: enqueue, allocate, reclaim, preempt, backfill
    tiers:
    - plugins:
      - {name: priority}
      - {name: gang, enablePreemptable: false}
      - {name: conformance}
    - plugins:
      - {name: drf, enablePreemptable: false}
      - {name: predicates}
      - {name: capacity, enableHierarchy: true}
      - {name: nodeorder}
      - name: binpack
        arguments: {binpack.weight: 1, binpack.resources: nvidia.com/gpu, binpack.resources.nvidia.com/gpu: 10}
apps:
- name: app0
  submit: 0
  am: none
  queue: b
  stages:
  - {name: worker, count: 25, memory: 16Gi, vcores: 8, gpus: 2, duration: 131}
- name: app1
  submit: 0
  am: none
  queue: a
  stages:
  - {name: worker, count: 20, memory: 16Gi, vcores: 8, gpus: 2, duration: 188}
- name: app2
  submit: 30
  am: none
  priority: 2
  gang: true
  min-available: 3
  stages:
  - {name: worker, count: 3, memory: 0, vcores: 0, duration: 51}
  - {name: helper, count: 3, memory: 12Gi, vcores: 4, duration: 81, priority: 0}
- name: app3
  submit: 50
  am: none
  queue: a
  label: x
  gang: true
  stages:
  - {name: helper, count: 2, memory: 4Gi, vcores: 2, gpus: 1, duration: 68}
  - {name: worker, count: 4, memory: 8Gi, vcores: 3, duration: 81, priority: 0}
- name: app4
  submit: 17
  am: none
  queue: b
  priority: 5
  stages:
  - {name: helper, count: 2, memory: 2Gi, vcores: 0.5, duration: 25}
  - {name: worker, count: 8, memory: 2Gi, vcores: 2, gpus: 1, duration: 44, priority: 0}
- name: app5
  submit: 48
  am: none
  queue: missing
  label: x
  gang: true
  stages:
  - {name: worker, count: 10, memory: 2Gi, vcores: 6, gpus: 1, duration: 67}
  - name: last
    count: 7
    memory: 8Gi
    vcores: 2
    gpus: 1
    duration: 7
    after: [worker]
- name: app6
  submit: 113
  am: none
  queue: b
  priority: 10
  stages:
  - {name: worker, count: 4, memory: 16Gi, vcores: 2, gpus: 1, duration: 62}
  - name: last
    count: 10
    memory: 4Gi
    vcores: 1
    gpus: 1
    duration: 80
    after: [worker]
- name: app7
  submit: 0
  am: none
  queue: b
  label: x
  gang: true
  stages:
  - {name: worker, count: 6, memory: 2Gi, vcores: 2, duration: 79}
- name: app8
  submit: 53
  am: none
  queue: b
  priority: 1
  gang: true
  stages:
  - {name: worker, count: 10, memory: 16Gi, vcores: 0.5, duration: 12}
- name: app9
  submit: 53
  am: none
  queue: a
  priority: 5
  gang: true
  stages:
  - {name: worker, count: 3, memory: 16Gi, vcores: 1, gpus: 1, duration: 63}
- name: app10
  submit: 46
  am: none
  queue: a
  priority: 5
  gang: true
  stages:
  - {name: worker, count: 10, memory: 2Gi, vcores: 3, duration: 36}
- name: app11
  submit: 64
  am: none
  queue: missing
  priority: 5
  stages:
  - {name: worker, count: 1, memory: 8Gi, vcores: 4, gpus: 2, duration: 76}
- name: app12
  submit: 63
  am: none
  priority: 1
  label: x
  stages:
  - {name: worker, count: 4, memory: 64Gi, vcores: 8, gpus: 4, duration: 48}
