until: 350
cluster:
  nodes:
  - {name: big, count: 1, memory: 22528, vcores: 12, gpus: 4}
  - {name: mid, count: 4, memory: 16Gi, vcores: 4, gpus: 2}
  - {name: old, count: 1, memory: 22528, vcores: 8}
  heartbeat: 3s
scheduler:
  scheduling: multi-node
  calculator: dominant
  queues:
    a: {capacity: 35, user-limit-factor: 100, maximum-allocation-mb: 6144}
    b:
      capacity: 30
      maximum-capacity: 35
      queues:
        b1: {capacity: 55, user-limit-factor: -1}
        b2: {capacity: 45, user-limit-factor: 1.5, minimum-user-limit-percent: 10}
    c: {capacity: 35, user-limit-factor: 4}
  properties: {yarn.scheduler.capacity.reservations-continue-look-all-nodes: false, yarn.scheduler.capacity.schedule-asynchronously.scheduling-interval-ms: 70}
apps:
- name: app0
  queue: root.a
  user: ann
  submit: 101363ms
  am: none
  stages:
  - {name: s0, count: 9, memory: 6Gi, vcores: 1, duration: 35}
- name: app1
  queue: c
  user: cy
  submit: 43781ms
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 14, memory: 1Gi, vcores: 1, duration: 19, priority: 2}
- name: app2
  queue: root.b.b2
  user: cy
  submit: 29467ms
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 7, memory: 2Gi, vcores: 3, duration: 13, gpus: 1}
  - {name: s1, count: 7, memory: 1568, vcores: 1, duration: 29, priority: 2}
  - name: s2
    count: 2
    memory: 2Gi
    vcores: 1
    duration: 4
    after: [s1]
- name: app3
  queue: root.b.b2
  user: cy
  submit: 93744ms
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 8, memory: 3Gi, vcores: 3, duration: 47, gpus: 1}
- name: app4
  queue: root.b.b2
  user: bob
  submit: 71241ms
  stages:
  - {name: s0, count: 13, memory: 1Gi, vcores: 3, duration: 29}
  - name: s1
    count: 14
    memory: 1Gi
    vcores: 2
    duration: 3
    after: [s0]
  - {name: s2, count: 1, memory: 1568, vcores: 1, duration: 23, priority: 10}
- name: app5
  queue: b2
  user: dee
  submit: 949ms
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 4, memory: 2Gi, vcores: 3, duration: 10, priority: 10}
- name: app6
  queue: root.a
  user: dee
  submit: 985ms
  stages:
  - {name: s0, count: 4, memory: 700, vcores: 1, duration: 57, gpus: 1}
  - {name: s1, count: 5, memory: 1Gi, vcores: 1, duration: 26}
- name: app7
  queue: c
  user: ann
  submit: 388ms
  stages:
  - {name: s0, count: 9, memory: 700, vcores: 1, duration: 20, priority: 2}
  - {name: s1, count: 14, memory: 3Gi, vcores: 3, duration: 20, priority: 20}
- name: app8
  queue: b2
  user: ann
  submit: 18910ms
  stages:
  - {name: s0, count: 1, memory: 1568, vcores: 1, duration: 27}
