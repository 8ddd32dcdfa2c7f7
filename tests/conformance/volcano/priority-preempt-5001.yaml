until: 5m
cluster:
  nodes:
  - {name: gpu, count: 5, memory: 256Gi, vcores: 64, gpus: 4}
  - {name: old, count: 3, memory: 64Gi, vcores: 24, gpus: 2}
  - {name: cpu, count: 1, memory: 128Gi, vcores: 32}
scheduler:
  policy: volcano
  queues:
    a:
      weight: 2
      capability: {memory: 640Gi, vcores: 169, gpus: 10}
    b: {weight: 5}
    c: {weight: 2}
  volcano: {actions: 'preempt, allocate, backfill'}
apps:
- name: app0
  submit: 0
  am: none
  queue: a
  stages:
  - {name: worker, count: 13, memory: 8Gi, vcores: 4, gpus: 1, duration: 179082ms}
- name: app1
  submit: 47049ms
  am: none
  queue: a
  gang: true
  stages:
  - {name: worker, count: 2, memory: 16Gi, vcores: 6, gpus: 1, duration: 16379ms}
  - name: last
    count: 10
    memory: 16Gi
    vcores: 6
    gpus: 1
    duration: 23319ms
    after: [worker]
- name: app2
  submit: 106907ms
  am: none
  queue: a
  priority: 10
  gang: true
  stages:
  - {name: helper, count: 3, memory: 16Gi, vcores: 2, gpus: 2, duration: 45607ms, priority: 2}
  - {name: worker, count: 8, memory: 16Gi, vcores: 4, gpus: 2, duration: 86605ms}
- name: app3
  submit: 14821ms
  am: none
  queue: c
  priority: 2
  gang: true
  stages:
  - {name: worker, count: 4, memory: 4Gi, vcores: 2, duration: 89557ms}
- name: app4
  submit: 52556ms
  am: none
  queue: a
  priority: 10
  gang: true
  min-available: 2
  stages:
  - {name: worker, count: 3, memory: 16Gi, vcores: 3, duration: 72519ms}
- name: app5
  submit: 120545ms
  am: none
  queue: c
  gang: true
  stages:
  - {name: worker, count: 9, memory: 2Gi, vcores: 2, duration: 52779ms}
- name: app6
  submit: 52165ms
  am: none
  queue: c
  gang: true
  min-available: 1
  stages:
  - {name: worker, count: 1, memory: 32Gi, vcores: 16, gpus: 4, duration: 9945ms}
- name: app7
  submit: 98162ms
  am: none
  queue: b
  gang: true
  stages:
  - {name: worker, count: 9, memory: 2Gi, vcores: 4, gpus: 1, duration: 42216ms}
- name: app8
  submit: 41311ms
  am: none
  queue: a
  priority: 10
  gang: true
  stages:
  - {name: helper, count: 3, memory: 16Gi, vcores: 4, duration: 59611ms}
  - {name: worker, count: 3, memory: 12Gi, vcores: 4, duration: 80417ms, priority: 0}
- name: app9
  submit: 42126ms
  am: none
  queue: b
  stages:
  - {name: worker, count: 7, memory: 8Gi, vcores: 6, gpus: 2, duration: 6023ms}
- name: app10
  submit: 75694ms
  am: none
  queue: b
  priority: 10
  gang: true
  stages:
  - {name: helper, count: 1, memory: 12Gi, vcores: 1, duration: 75968ms}
  - {name: worker, count: 3, memory: 12Gi, vcores: 2, gpus: 1, duration: 53158ms, priority: 2}
- name: app11
  submit: 115775ms
  am: none
  queue: c
  priority: 5
  gang: true
  min-available: 3
  stages:
  - {name: worker, count: 8, memory: 8Gi, vcores: 1, duration: 76591ms}
- name: app12
  submit: 99870ms
  am: none
  queue: a
  priority: 2
  stages:
  - {name: worker, count: 10, memory: 16Gi, vcores: 6, gpus: 2, duration: 25032ms}
- name: app13
  submit: 40179ms
  am: none
  queue: a
  priority: 1
  stages:
  - {name: worker, count: 9, memory: 16Gi, vcores: 1, duration: 10406ms}
- name: app14
  submit: 102076ms
  am: none
  queue: a
  priority: 2
  stages:
  - {name: worker, count: 3, memory: 8Gi, vcores: 2, gpus: 2, duration: 20886ms}
  - name: last
    count: 8
    memory: 16Gi
    vcores: 3
    duration: 5807ms
    after: [worker]
