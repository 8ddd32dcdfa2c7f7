until: 5m
cluster:
  nodes:
  - {name: gpu, count: 5, memory: 256Gi, vcores: 32, gpus: 4}
  - {name: old, count: 2, memory: 64Gi, vcores: 30, gpus: 4}
  - {name: cpu, count: 1, memory: 32Gi, vcores: 32}
scheduler:
  policy: volcano
  queues:
    a:
      weight: 1
      deserved: {memory: 144Gi, vcores: 25, gpus: 2}
      guarantee: {memory: 144Gi, vcores: 25, gpus: 2}
    b: {weight: 1}
    c:
      weight: 1
      deserved: {memory: 288Gi, vcores: 50, gpus: 5}
      guarantee: {memory: 288Gi, vcores: 50, gpus: 5}
      capability: {memory: 1080Gi, vcores: 189, gpus: 21}
    d: {weight: 1}
apps:
- name: app0
  submit: 1
  am: none
  queue: b
  stages:
  - {name: worker, count: 7, memory: 16Gi, vcores: 2, gpus: 2, duration: 20}
- name: app1
  submit: 96
  am: none
  queue: c
  gang: true
  stages:
  - {name: worker, count: 7, memory: 4Gi, vcores: 2, gpus: 1, duration: 44}
  - {name: helper, count: 3, memory: 8Gi, vcores: 8, gpus: 2, duration: 19, priority: 0}
  - name: last
    count: 3
    memory: 2Gi
    vcores: 4
    gpus: 1
    duration: 43
    after: [worker]
- name: app2
  submit: 55
  am: none
  queue: b
  priority: 1
  stages:
  - {name: worker, count: 9, memory: 8Gi, vcores: 2, gpus: 1, duration: 63}
- name: app3
  submit: 35
  am: none
  queue: d
  priority: 2
  gang: true
  min-available: 2
  stages:
  - {name: worker, count: 6, memory: 32Gi, vcores: 4, gpus: 2, duration: 61}
- name: app4
  submit: 26
  am: none
  queue: b
  gang: true
  stages:
  - {name: helper, count: 1, memory: 2Gi, vcores: 3, gpus: 1, duration: 14}
  - {name: worker, count: 2, memory: 2Gi, vcores: 4, gpus: 1, duration: 16}
- name: app5
  submit: 94
  am: none
  queue: b
  priority: 1
  gang: true
  stages:
  - {name: worker, count: 1, memory: 32Gi, vcores: 12, gpus: 2, duration: 48}
- name: app6
  submit: 118
  am: none
  queue: a
  stages:
  - {name: worker, count: 7, memory: 12Gi, vcores: 6, duration: 46}
  - {name: helper, count: 2, memory: 4Gi, vcores: 3, gpus: 1, duration: 50}
- name: app7
  submit: 10
  am: none
  queue: c
  gang: true
  stages:
  - {name: worker, count: 7, memory: 8Gi, vcores: 3, duration: 47}
- name: app8
  submit: 35
  am: none
  queue: c
  priority: 2
  gang: true
  stages:
  - {name: worker, count: 4, memory: 8Gi, vcores: 2, gpus: 2, duration: 33}
  - name: last
    count: 6
    memory: 4Gi
    vcores: 6
    gpus: 2
    duration: 28
    after: [worker]
- name: app9
  submit: 107
  am: none
  queue: a
  gang: true
  stages:
  - {name: worker, count: 7, memory: 2Gi, vcores: 2, duration: 6}
