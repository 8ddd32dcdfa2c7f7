until: 10m
cluster:
  nodes:
  - {name: big, count: 3, memory: 8Gi, vcores: 8, gpus: 2}
  - {name: mid, count: 2, memory: 32Gi, vcores: 16}
  heartbeat: 3s
scheduler:
  release: '3.2'
  calculator: dominant
  queues:
    a: {capacity: 49, user-limit-factor: 2, minimum-user-limit-percent: 10, maximum-am-resource-percent: 1, state: STOPPED}
    b: {capacity: 51, auto-create-child-queue.enabled: true, leaf-queue-template.capacity: 40, leaf-queue-template.user-limit-factor: 3}
  properties: {yarn.scheduler.capacity.maximum-am-resource-percent: 0.8, yarn.scheduler.minimum-allocation-mb: 2048, yarn.scheduler.capacity.queue-mappings: 'u:%user:b.%primary_group'}
groups:
  ann: [eng]
  bob: [ops]
  cy: [eng]
  dee: [eng]
apps:
- name: app0
  queue: b
  user: bob
  submit: 70
  am: none
  stages:
  - {name: s0, count: 14, memory: 1Gi, vcores: 1, duration: 52}
- name: app1
  user: bob
  submit: 61
  stages:
  - {name: s0, count: 14, memory: 1568, vcores: 1, duration: 40}
- name: app2
  user: cy
  submit: 63
  stages:
  - {name: s0, count: 10, memory: 2Gi, vcores: 1, duration: 32}
- name: app3
  user: dee
  submit: 65
  stages:
  - {name: s0, count: 3, memory: 3Gi, vcores: 3, duration: 51, priority: 10}
- name: app4
  queue: a
  user: cy
  submit: 55
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 2, memory: 6Gi, vcores: 3, duration: 10}
  - name: s1
    count: 8
    memory: 4Gi
    vcores: 3
    duration: 23
    after: [s0]
- name: app5
  user: ann
  submit: 6
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 10, memory: 2Gi, vcores: 1, duration: 45, gpus: 1}
- name: app6
  user: cy
  submit: 114
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 13, memory: 2Gi, vcores: 3, duration: 39, priority: 20}
- name: app7
  queue: b
  user: ann
  submit: 0
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 11, memory: 1Gi, vcores: 1, duration: 15}
  - name: s1
    count: 8
    memory: 1Gi
    vcores: 3
    duration: 56
    after: [s0]
- name: app8
  queue: b
  user: dee
  submit: 0
  stages:
  - {name: s0, count: 7, memory: 700, vcores: 1, duration: 49}
  - name: s1
    count: 3
    memory: 2Gi
    vcores: 1
    duration: 12
    gpus: 1
    after: [s0]
- name: app9
  user: bob
  submit: 15
  stages:
  - {name: s0, count: 9, memory: 2Gi, vcores: 2, duration: 42, gpus: 1}
- name: app10
  user: dee
  submit: 114
  am: none
  stages:
  - {name: s0, count: 12, memory: 700, vcores: 1, duration: 36, gpus: 1}
  - name: s1
    count: 10
    memory: 1568
    vcores: 2
    duration: 3
    after: [s0]
    priority: 2
