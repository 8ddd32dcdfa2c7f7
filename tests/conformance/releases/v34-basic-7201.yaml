until: 10m
cluster:
  nodes:
  - {name: big, count: 4, memory: 32Gi, vcores: 4, gpus: 8}
  - {name: mid, count: 3, memory: 8Gi, vcores: 16}
scheduler:
  release: '3.4'
  calculator: dominant
  queues:
    a: {capacity: 30, user-limit-factor: 2, maximum-am-resource-percent: 0.5}
    b: {capacity: 25, user-limit-factor: 4}
    c:
      capacity: 45
      maximum-capacity: 82
      queues:
        c1: {capacity: 80, user-limit-factor: 100}
        c2: {capacity: 20, minimum-user-limit-percent: 25}
  properties: {yarn.scheduler.capacity.maximum-am-resource-percent: 0.25, yarn.scheduler.capacity.per-node-heartbeat.maximum-offswitch-assignments: 2}
apps:
- name: app7
  queue: c2
  user: cy
  submit: 0
  stages:
  - {name: s0, count: 12, memory: 1Gi, vcores: 1, duration: 30}
  - name: s1
    count: 14
    memory: 2Gi
    vcores: 2
    duration: 55
    gpus: 2
    after: [s0]
    priority: 10
  - {name: s2, count: 4, memory: 1Gi, vcores: 1, duration: 21}
- name: app8
  queue: b
  user: ann
  submit: 0
  stages:
  - {name: s0, count: 10, memory: 1Gi, vcores: 2, duration: 24}
  - name: s1
    count: 2
    memory: 700
    vcores: 1
    duration: 49
    gpus: 1
    after: [s0]
    priority: 10
  - {name: s2, count: 11, memory: 700, vcores: 1, duration: 58}
- name: app10
  queue: b
  user: cy
  submit: 0
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 5, memory: 2Gi, vcores: 1, duration: 32, gpus: 1}
  - name: s1
    count: 10
    memory: 700
    vcores: 3
    duration: 21
    after: [s0]
  - {name: s2, count: 12, memory: 1Gi, vcores: 1, duration: 24}
- name: app4
  queue: root.c.c1
  user: ann
  submit: 1
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 4, memory: 700, vcores: 1, duration: 32}
- name: app0
  queue: c1
  user: cy
  submit: 4
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 3, memory: 1Gi, vcores: 1, duration: 18, priority: 20}
  - name: s1
    count: 6
    memory: 2Gi
    vcores: 1
    duration: 40
    gpus: 1
    after: [s0]
- name: app1
  queue: b
  user: bob
  submit: 7
  stages:
  - {name: s0, count: 13, memory: 1568, vcores: 1, duration: 48}
  - name: s1
    count: 14
    memory: 1Gi
    vcores: 2
    duration: 50
    after: [s0]
  - {name: s2, count: 9, memory: 4Gi, vcores: 2, duration: 5, gpus: 2}
- name: app3
  queue: b
  user: bob
  submit: 17
  am: none
  stages:
  - {name: s0, count: 10, memory: 700, vcores: 1, duration: 49}
- name: app5
  queue: root.c.c1
  user: ann
  submit: 17
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 11, memory: 1Gi, vcores: 1, duration: 36}
  - name: s1
    count: 3
    memory: 700
    vcores: 1
    duration: 27
    gpus: 2
    after: [s0]
    priority: 20
- name: app2
  queue: c2
  user: ann
  submit: 49
  stages:
  - {name: s0, count: 13, memory: 1568, vcores: 3, duration: 19, priority: 20}
  - name: s1
    count: 8
    memory: 6Gi
    vcores: 1
    duration: 14
    gpus: 2
    after: [s0]
- name: app11
  queue: c1
  user: cy
  submit: 64
  stages:
  - {name: s0, count: 9, memory: 1Gi, vcores: 3, duration: 46, gpus: 1}
  - {name: s1, count: 11, memory: 1Gi, vcores: 2, duration: 9}
- name: app9
  queue: a
  user: ann
  submit: 72
  stages:
  - {name: s0, count: 9, memory: 4Gi, vcores: 2, duration: 32}
  - {name: s1, count: 4, memory: 700, vcores: 1, duration: 46}
- name: app12
  queue: b
  user: cy
  submit: 84
  stages:
  - {name: s0, count: 4, memory: 2Gi, vcores: 1, duration: 56, gpus: 1, priority: 2}
  - name: s1
    count: 10
    memory: 1Gi
    vcores: 1
    duration: 22
    after: [s0]
    priority: 2
- name: app13
  queue: a
  user: ann
  submit: 89
  am: none
  stages:
  - {name: s0, count: 7, memory: 1568, vcores: 1, duration: 36, gpus: 1}
  - name: s1
    count: 5
    memory: 1568
    vcores: 3
    duration: 3
    after: [s0]
  - {name: s2, count: 14, memory: 2Gi, vcores: 1, duration: 49, priority: 2}
- name: app6
  queue: root.b
  user: ann
  submit: 107
  stages:
  - {name: s0, count: 11, memory: 4Gi, vcores: 3, duration: 27, priority: 2}
  - name: s1
    count: 8
    memory: 1568
    vcores: 1
    duration: 29
    gpus: 1
    after: [s0]
    priority: 10
