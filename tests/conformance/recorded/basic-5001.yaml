until: 10m
cluster:
  nodes:
  - {name: big, count: 3, memory: 8Gi, vcores: 8}
  - {name: mid, count: 2, memory: 22528, vcores: 16}
  - {name: old, count: 2, memory: 16Gi, vcores: 8}
scheduler:
  calculator: memory
  queues:
    a: {capacity: 15, maximum-capacity: 78, user-limit-factor: 1.5, minimum-user-limit-percent: 10, maximum-am-resource-percent: 0.2}
    b: {capacity: 40, user-limit-factor: 4}
    c: {capacity: 10}
    d: {capacity: 35, user-limit-factor: 1.5}
  properties: {yarn.scheduler.capacity.reservations-continue-look-all-nodes: false, yarn.scheduler.capacity.per-node-heartbeat.maximum-offswitch-assignments: 2}
apps:
- name: app3
  queue: a
  user: ann
  submit: 12
  stages:
  - {name: s0, count: 3, memory: 1Gi, vcores: 1, duration: 22}
- name: app1
  queue: b
  user: bob
  submit: 18
  stages:
  - {name: s0, count: 3, memory: 1568, vcores: 1, duration: 40}
  - name: s1
    count: 12
    memory: 1568
    vcores: 2
    duration: 32
    after: [s0]
  - name: s2
    count: 7
    memory: 2Gi
    vcores: 2
    duration: 17
    after: [s1]
- name: app0
  queue: a
  user: bob
  submit: 77
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 2, memory: 3Gi, vcores: 1, duration: 49, priority: 20}
- name: app2
  queue: a
  user: ann
  submit: 101
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 9, memory: 1Gi, vcores: 1, duration: 59}
  - name: s1
    count: 12
    memory: 6Gi
    vcores: 1
    duration: 20
    after: [s0]
