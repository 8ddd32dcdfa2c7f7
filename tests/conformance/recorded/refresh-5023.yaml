until: 10m
cluster:
  nodes:
  - {name: big, count: 3, memory: 12Gi, vcores: 16, gpus: 8}
  - {name: mid, count: 1, memory: 12Gi, vcores: 16}
  - {name: old, count: 2, memory: 22528, vcores: 12}
scheduler:
  calculator: dominant
  queues:
    a: {capacity: 20, user-limit-factor: -1}
    b:
      capacity: 10
      queues:
        b1: {capacity: 14, user-limit-factor: 1.5, minimum-user-limit-percent: 33, maximum-am-resource-percent: 0.2}
        b2: {capacity: 1}
        b3: {capacity: 85, user-limit-factor: 2, minimum-user-limit-percent: 10}
    c: {capacity: 45, user-limit-factor: 2, minimum-user-limit-percent: 50, maximum-am-resource-percent: 0.2, maximum-applications: 2}
    d: {capacity: 25, user-limit-factor: -1, maximum-am-resource-percent: 0.2}
  properties: {yarn.scheduler.capacity.maximum-am-resource-percent: 0.8}
apps:
- name: app1
  queue: a
  user: cy
  submit: 205
  stages:
  - {name: s0, count: 9, memory: 6Gi, vcores: 1, duration: 40, gpus: 1}
  - name: s1
    count: 11
    memory: 4Gi
    vcores: 1
    duration: 13
    after: [s0]
- name: app4
  queue: d
  user: bob
  submit: 1587ms
  stages:
  - {name: s0, count: 7, memory: 1Gi, vcores: 1, duration: 56, priority: 2}
  - name: s1
    count: 10
    memory: 2Gi
    vcores: 1
    duration: 58
    after: [s0]
- name: app0
  queue: c
  user: cy
  submit: 20015ms
  am: none
  stages:
  - {name: s0, count: 3, memory: 1568, vcores: 3, duration: 57}
  - name: s1
    count: 7
    memory: 2Gi
    vcores: 1
    duration: 6
    after: [s0]
  - name: s2
    count: 7
    memory: 4Gi
    vcores: 1
    duration: 43
    after: [s1]
- name: app3
  queue: root.a
  user: bob
  submit: 43709ms
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 14, memory: 700, vcores: 1, duration: 30, gpus: 1}
  - {name: s1, count: 13, memory: 1568, vcores: 1, duration: 35}
- name: app2
  queue: b1
  user: bob
  submit: 128
  stages:
  - {name: s0, count: 13, memory: 1Gi, vcores: 1, duration: 28}
  - name: s1
    count: 13
    memory: 6Gi
    vcores: 3
    duration: 40
    after: [s0]
  - name: s2
    count: 10
    memory: 4Gi
    vcores: 1
    duration: 10
    after: [s0]
    priority: 2
events:
- at: 31
  set: {yarn.scheduler.capacity.root.queues: 'd,a,b,c', yarn.scheduler.capacity.root.d.capacity: 10, yarn.scheduler.capacity.root.d.maximum-capacity: 100, yarn.scheduler.capacity.root.b.capacity: 25, yarn.scheduler.capacity.root.b.maximum-capacity: 100}
- at: 72
  set: {yarn.scheduler.capacity.root.b.b2.maximum-allocation-mb: 2048}
- at: 124
  set: {yarn.scheduler.capacity.per-node-heartbeat.maximum-container-assignments: 1}
- at: 133
  set: {yarn.scheduler.capacity.root.d.maximum-applications: 100}
