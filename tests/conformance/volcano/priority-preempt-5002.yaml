until: 5m
cluster:
  nodes:
  - {name: lab, count: 1, memory: 128Gi, vcores: 32, gpus: 8, label: x}
  - {name: gpu, count: 5, memory: 384Gi, vcores: 48, gpus: 8}
  - {name: cpu, count: 3, memory: 64Gi, vcores: 16}
  shared-labels: [x]
scheduler:
  policy: volcano
  queues:
    a: {weight: 1}
    b:
      weight: 1
      capability: {gpus: 36}
  volcano:
    actions: preempt, allocate, backfill
    tiers:
    - plugins:
      - {name: priority}
      - {name: gang}
      - {name: conformance}
    - plugins:
      - name: overcommit
        arguments: {overcommit-factor: 1.5}
      - {name: drf, enablePreemptable: false}
      - {name: predicates}
      - {name: proportion}
      - {name: nodeorder}
      - {name: binpack}
apps:
- name: app0
  submit: 0
  am: none
  queue: a
  stages:
  - {name: worker, count: 38, memory: 8Gi, vcores: 4, gpus: 1, duration: 135}
- name: app1
  submit: 0
  am: none
  queue: a
  stages:
  - {name: worker, count: 38, memory: 8Gi, vcores: 4, gpus: 1, duration: 113}
- name: app2
  submit: 81
  am: none
  queue: b
  priority: 1
  label: x
  gang: true
  min-available: 1
  stages:
  - {name: helper, count: 3, memory: 32Gi, vcores: 8, gpus: 2, duration: 71, priority: 0}
  - {name: worker, count: 1, memory: 24Gi, vcores: 6, gpus: 2, duration: 35}
- name: app3
  submit: 118
  am: none
  queue: b
  priority: 1
  stages:
  - {name: helper, count: 3, memory: 4Gi, vcores: 4, gpus: 2, duration: 57}
  - {name: worker, count: 2, memory: 4Gi, vcores: 2, gpus: 2, duration: 70}
  - name: last
    count: 7
    memory: 8Gi
    vcores: 6
    duration: 15
    after: [worker]
- name: app4
  submit: 87
  am: none
  queue: a
  stages:
  - {name: worker, count: 5, memory: 32Gi, vcores: 12, gpus: 2, duration: 25}
  - name: last
    count: 6
    memory: 16Gi
    vcores: 3
    duration: 57
    after: [worker]
- name: app5
  submit: 66
  am: none
  queue: a
  priority: 10
  stages:
  - {name: worker, count: 9, memory: 2Gi, vcores: 1, gpus: 1, duration: 22}
- name: app6
  submit: 19
  am: none
  queue: a
  priority: 5
  gang: true
  stages:
  - {name: worker, count: 1, memory: 8Gi, vcores: 3, gpus: 1, duration: 78}
- name: app7
  submit: 110
  am: none
  queue: a
  priority: 10
  stages:
  - {name: worker, count: 1, memory: 16Gi, vcores: 4, gpus: 4, duration: 90}
