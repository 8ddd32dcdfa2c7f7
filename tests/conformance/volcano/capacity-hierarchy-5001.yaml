until: 5m
cluster:
  nodes:
  - {name: gpu, count: 5, memory: 128Gi, vcores: 48, gpus: 8}
scheduler:
  policy: volcano
  queues:
    a:
      deserved: {gpus: 13}
      reclaimable: false
    b:
      deserved: {memory: 213Gi, vcores: 80, gpus: 13}
      priority: 2
      reclaimable: false
    c:
      deserved: {memory: 213Gi, vcores: 80, gpus: 13}
      capability: {memory: 213Gi, vcores: 80, gpus: 13}
      guarantee: {memory: 53Gi, vcores: 20, gpus: 3}
  volcano:
    actions: enqueue, allocate, reclaim, backfill
    tiers:
    - plugins:
      - {name: priority}
      - {name: gang, enablePreemptable: false}
      - {name: conformance}
    - plugins:
      - {name: drf, enablePreemptable: false}
      - {name: predicates}
      - {name: capacity}
      - {name: nodeorder}
apps:
- name: app0
  submit: 0
  am: none
  queue: a
  stages:
  - {name: worker, count: 16, memory: 16Gi, vcores: 8, gpus: 2, duration: 149680ms}
- name: app1
  submit: 0
  am: none
  queue: b
  stages:
  - {name: worker, count: 10, memory: 16Gi, vcores: 8, gpus: 2, duration: 194321ms}
  min-available: 5
  gang: true
- name: app2
  submit: 105624ms
  am: none
  queue: c
  gang: true
  stages:
  - {name: helper, count: 1, memory: 16Gi, vcores: 3, gpus: 1, duration: 60825ms}
  - {name: worker, count: 1, memory: 8Gi, vcores: 16, gpus: 4, duration: 17916ms}
- name: app3
  submit: 82009ms
  am: none
  queue: b
  gang: true
  stages:
  - {name: helper, count: 1, memory: 4Gi, vcores: 1, gpus: 1, duration: 61662ms, priority: 0}
  - {name: worker, count: 4, memory: 8Gi, vcores: 6, gpus: 1, duration: 58512ms}
- name: app4
  submit: 44288ms
  am: none
  queue: a
  priority: 5
  gang: true
  stages:
  - {name: worker, count: 10, memory: 4Gi, vcores: 8, gpus: 2, duration: 30724ms}
- name: app5
  submit: 33065ms
  am: none
  priority: 5
  gang: true
  min-available: 2
  stages:
  - {name: worker, count: 5, memory: 16Gi, vcores: 6, gpus: 1, duration: 49747ms}
  - {name: helper, count: 3, memory: 64Gi, vcores: 12, gpus: 4, duration: 66195ms, priority: 2}
- name: app6
  submit: 75989ms
  am: none
  queue: a
  gang: true
  stages:
  - {name: worker, count: 5, memory: 4Gi, vcores: 4, gpus: 1, duration: 79367ms}
- name: app7
  submit: 46207ms
  am: none
  queue: c
  stages:
  - {name: worker, count: 8, memory: 16Gi, vcores: 2, duration: 8265ms}
- name: app8
  submit: 115308ms
  am: none
  queue: c
  gang: true
  stages:
  - {name: worker, count: 4, memory: 8Gi, vcores: 2, gpus: 1, duration: 86179ms}
- name: app9
  submit: 71579ms
  am: none
  queue: b
  priority: 2
  gang: true
  min-available: 1
  stages:
  - {name: worker, count: 1, memory: 48Gi, vcores: 24, gpus: 4, duration: 84119ms}
- name: app10
  submit: 16133ms
  am: none
  queue: a
  gang: true
  stages:
  - {name: worker, count: 3, memory: 8Gi, vcores: 2, duration: 7206ms}
- name: app11
  submit: 50ms
  am: none
  queue: c
  priority: 5
  stages:
  - {name: worker, count: 2, memory: 8Gi, vcores: 24, gpus: 4, duration: 31615ms}
- name: app12
  submit: 68026ms
  am: none
  queue: a
  stages:
  - {name: worker, count: 3, memory: 16Gi, vcores: 4, gpus: 1, duration: 33348ms}
