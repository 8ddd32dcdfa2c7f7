until: 10m
cluster:
  nodes:
  - {name: big, count: 3, memory: 32Gi, vcores: 4, gpus: 8}
  - {name: mid, count: 2, memory: 32Gi, vcores: 12}
scheduler:
  calculator: dominant
  queues:
    a: {capacity: 32, maximum-capacity: 59, user-limit-factor: 4, minimum-user-limit-percent: 10}
    b: {capacity: 68, maximum-capacity: 88, auto-queue-creation-v2.enabled: true}
  properties: {yarn.scheduler.capacity.maximum-am-resource-percent: 0.8, yarn.scheduler.capacity.queue-mappings: 'g:eng:root.a,u:%user:root.b.%user'}
groups:
  ann: [ops]
  bob: [ops]
  cy: [eng]
apps:
- name: app1
  queue: b
  user: ann
  submit: 0
  am: none
  stages:
  - {name: s0, count: 9, memory: 1Gi, vcores: 1, duration: 28, gpus: 1}
  - {name: s1, count: 10, memory: 1Gi, vcores: 1, duration: 5, gpus: 1}
  - name: s2
    count: 8
    memory: 6Gi
    vcores: 1
    duration: 54
    gpus: 1
    after: [s1]
- name: app2
  user: ann
  submit: 0
  stages:
  - {name: s0, count: 13, memory: 700, vcores: 1, duration: 44, gpus: 1}
  - name: s1
    count: 2
    memory: 2Gi
    vcores: 1
    duration: 49
    gpus: 1
    after: [s0]
- name: app4
  queue: a
  user: ann
  submit: 0
  am: none
  stages:
  - {name: s0, count: 13, memory: 4Gi, vcores: 1, duration: 49, gpus: 2, priority: 10}
  - name: s1
    count: 14
    memory: 2Gi
    vcores: 3
    duration: 3
    gpus: 2
    after: [s0]
    priority: 10
  - name: s2
    count: 10
    memory: 1Gi
    vcores: 1
    duration: 21
    after: [s1]
- name: app3
  user: ann
  submit: 2
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 13, memory: 1Gi, vcores: 3, duration: 15}
- name: app0
  user: ann
  submit: 66
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 13, memory: 6Gi, vcores: 1, duration: 10}
