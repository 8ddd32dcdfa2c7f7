until: 10m
cluster:
  nodes:
  - {name: big, count: 3, memory: 16Gi, vcores: 16}
  - {name: mid, count: 2, memory: 12Gi, vcores: 16}
  - {name: old, count: 3, memory: 32Gi, vcores: 4}
scheduler:
  release: '3.2'
  calculator: memory
  queues:
    a: {capacity: 11, maximum-am-resource-percent: 0.5, maximum-applications: 20}
    b: {capacity: 89, maximum-capacity: 96, user-limit-factor: 10}
  properties: {yarn.scheduler.capacity.per-node-heartbeat.maximum-offswitch-assignments: 100}
apps:
- name: app0
  queue: b
  user: cy
  submit: 5
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 7, memory: 2Gi, vcores: 1, duration: 32}
  - name: s1
    count: 6
    memory: 1568
    vcores: 2
    duration: 34
    after: [s0]
    priority: 20
  - name: s2
    count: 7
    memory: 700
    vcores: 2
    duration: 33
    after: [s1]
    priority: 10
- name: app2
  queue: b
  user: bob
  submit: 40
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 10, memory: 1Gi, vcores: 2, duration: 26}
  - name: s1
    count: 5
    memory: 1568
    vcores: 1
    duration: 26
    after: [s0]
- name: app3
  queue: b
  user: cy
  submit: 71
  stages:
  - {name: s0, count: 11, memory: 700, vcores: 1, duration: 14}
  - name: s1
    count: 6
    memory: 6Gi
    vcores: 1
    duration: 37
    after: [s0]
- name: app1
  queue: b
  user: ann
  submit: 89
  stages:
  - {name: s0, count: 8, memory: 4Gi, vcores: 1, duration: 46}
  - name: s1
    count: 14
    memory: 2Gi
    vcores: 1
    duration: 2
    after: [s0]
- name: app4
  queue: a
  user: ann
  submit: 110
  am: none
  stages:
  - {name: s0, count: 5, memory: 6Gi, vcores: 3, duration: 46}
