until: 5m
cluster:
  nodes:
  - {name: old, count: 3, memory: 120Gi, vcores: 16, gpus: 4}
  - {name: lab, count: 1, memory: 128Gi, vcores: 32, gpus: 8, label: x}
  - {name: gpu, count: 4, memory: 256Gi, vcores: 48, gpus: 8}
  shared-labels: [x]
scheduler:
  policy: volcano
  queues:
    a:
      deserved: {memory: 504Gi, vcores: 90, gpus: 17}
    b:
      deserved: {memory: 504Gi, vcores: 90, gpus: 17}
      capability: {memory: 1008Gi, vcores: 180, gpus: 34}
      queues:
        b1:
          deserved: {gpus: 11}
          priority: 1
        b2:
          deserved: {memory: 168Gi, vcores: 30, gpus: 5}
    c:
      deserved: {memory: 504Gi, vcores: 90, gpus: 17}
      queues:
        c1:
          deserved: {memory: 168Gi, vcores: 30, gpus: 5}
          guarantee: {memory: 42Gi, vcores: 7, gpus: 1}
        c2:
          deserved: {gpus: 5}
        c3:
          deserved: {memory: 168Gi, vcores: 30, gpus: 5}
  volcano:
    actions: enqueue, allocate, reclaim, backfill
    tiers:
    - plugins:
      - {name: priority}
      - {name: gang, enablePreemptable: false}
      - {name: conformance}
    - plugins:
      - name: overcommit
        arguments: {overcommit-factor: 3}
      - {name: drf}
      - {name: predicates}
      - {name: capacity, enableHierarchy: true}
      - {name: nodeorder}
      - {name: binpack}
apps:
- name: app0
  submit: 0
  am: none
  queue: a
  stages:
  - {name: worker, count: 26, memory: 8Gi, vcores: 4, gpus: 1, duration: 139998ms}
- name: app1
  submit: 56832ms
  am: none
  queue: c3
  stages:
  - {name: worker, count: 5, memory: 32Gi, vcores: 6, gpus: 2, duration: 32537ms}
- name: app2
  submit: 30714ms
  am: none
  queue: c3
  stages:
  - {name: helper, count: 1, memory: 12Gi, vcores: 6, duration: 89708ms}
  - {name: worker, count: 8, memory: 12Gi, vcores: 1, gpus: 1, duration: 38767ms}
- name: app3
  submit: 11788ms
  am: none
  queue: c2
  gang: true
  min-available: 4
  stages:
  - {name: helper, count: 2, memory: 8Gi, vcores: 6, gpus: 1, duration: 57855ms}
  - {name: worker, count: 3, memory: 8Gi, vcores: 4, gpus: 1, duration: 39952ms}
- name: app4
  submit: 12007ms
  am: none
  queue: c2
  stages:
  - {name: worker, count: 1, memory: 12Gi, vcores: 3, duration: 51232ms}
  - {name: helper, count: 1, memory: 12Gi, vcores: 2, duration: 80980ms}
- name: app5
  submit: 52490ms
  am: none
  queue: c2
  gang: true
  stages:
  - {name: helper, count: 1, memory: 8Gi, vcores: 4, duration: 81727ms}
  - {name: worker, count: 2, memory: 12Gi, vcores: 2, duration: 35673ms, priority: 0}
- name: app6
  submit: 79512ms
  am: none
  queue: b2
  gang: true
  stages:
  - {name: worker, count: 9, memory: 12Gi, vcores: 6, gpus: 1, duration: 77450ms, priority: 0}
  - {name: helper, count: 3, memory: 24Gi, vcores: 2, gpus: 2, duration: 12545ms}
