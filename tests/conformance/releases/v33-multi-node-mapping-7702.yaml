until: 500
cluster:
  nodes:
  - {name: big, count: 2, memory: 22528, vcores: 4, gpus: 8}
  - {name: mid, count: 2, memory: 8Gi, vcores: 12}
scheduler:
  release: '3.3'
  scheduling: multi-node
  calculator: dominant
  queues:
    a: {capacity: 20, user-limit-factor: 4, state: STOPPED}
    b: {capacity: 10, maximum-capacity: 41, user-limit-factor: 4, minimum-user-limit-percent: 25}
    c:
      capacity: 30
      queues:
        c1: {capacity: 70, user-limit-factor: 4}
        c2: {capacity: 5, user-limit-factor: 10, minimum-user-limit-percent: 10}
        c3: {capacity: 25}
    d: {capacity: 40, auto-create-child-queue.enabled: true, leaf-queue-template.capacity: 50, leaf-queue-template.user-limit-factor: 3}
  properties: {yarn.scheduler.minimum-allocation-mb: 512, yarn.scheduler.capacity.per-node-heartbeat.maximum-offswitch-assignments: 100, yarn.scheduler.capacity.queue-mappings: 'u:ann:root.c.c1,g:eng:root.c.c2,u:%user:root.d.%user',
    yarn.scheduler.capacity.schedule-asynchronously.scheduling-interval-ms: 100}
groups:
  ann: [eng]
  bob: [eng]
  cy: [ops]
  dee: [eng]
apps:
- name: app7
  user: cy
  submit: 13
  stages:
  - {name: s0, count: 5, memory: 2Gi, vcores: 3, duration: 54}
- name: app8
  queue: root.c.c1
  user: ann
  submit: 21
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 7, memory: 700, vcores: 1, duration: 37, gpus: 1}
  - {name: s1, count: 13, memory: 2Gi, vcores: 3, duration: 18}
- name: app3
  user: ann
  submit: 22
  stages:
  - {name: s0, count: 5, memory: 4Gi, vcores: 1, duration: 32, gpus: 1}
- name: app4
  queue: root.d
  user: cy
  submit: 23
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 7, memory: 1Gi, vcores: 2, duration: 22, gpus: 1}
- name: app6
  queue: root.b
  user: bob
  submit: 39
  am: none
  stages:
  - {name: s0, count: 14, memory: 6Gi, vcores: 1, duration: 16, gpus: 2, priority: 10}
- name: app11
  user: bob
  submit: 50
  stages:
  - {name: s0, count: 7, memory: 4Gi, vcores: 1, duration: 32, priority: 10}
  - name: s1
    count: 3
    memory: 1Gi
    vcores: 1
    duration: 51
    after: [s0]
    priority: 20
  - {name: s2, count: 6, memory: 1568, vcores: 1, duration: 46}
- name: app5
  user: ann
  submit: 53
  am: none
  stages:
  - {name: s0, count: 4, memory: 700, vcores: 3, duration: 8, gpus: 2}
  - name: s1
    count: 14
    memory: 6Gi
    vcores: 1
    duration: 44
    after: [s0]
    priority: 2
- name: app0
  user: cy
  submit: 69
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 8, memory: 1Gi, vcores: 2, duration: 54}
  - name: s1
    count: 5
    memory: 700
    vcores: 1
    duration: 4
    gpus: 2
    after: [s0]
- name: app2
  user: bob
  submit: 85
  stages:
  - {name: s0, count: 11, memory: 1Gi, vcores: 1, duration: 17}
  - name: s1
    count: 10
    memory: 6Gi
    vcores: 1
    duration: 4
    after: [s0]
  - name: s2
    count: 5
    memory: 1Gi
    vcores: 1
    duration: 24
    after: [s1]
- name: app9
  queue: c1
  user: ann
  submit: 86
  stages:
  - {name: s0, count: 11, memory: 6Gi, vcores: 1, duration: 8}
- name: app1
  user: cy
  submit: 116
  am: none
  stages:
  - {name: s0, count: 11, memory: 1568, vcores: 2, duration: 49, priority: 2}
  - {name: s1, count: 2, memory: 1568, vcores: 2, duration: 51, priority: 10}
- name: app10
  user: ann
  submit: 117
  am: none
  stages:
  - {name: s0, count: 11, memory: 700, vcores: 1, duration: 53, priority: 2}
  - {name: s1, count: 12, memory: 3Gi, vcores: 2, duration: 25}
  - name: s2
    count: 7
    memory: 2Gi
    vcores: 3
    duration: 28
    after: [s0]
