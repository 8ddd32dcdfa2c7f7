until: 10m
cluster:
  nodes:
  - {name: big, count: 3, memory: 32Gi, vcores: 8}
  - {name: mid, count: 3, memory: 22528, vcores: 4}
  - {name: old, count: 3, memory: 8Gi, vcores: 16}
scheduler:
  calculator: dominant
  queues:
    a: {capacity: 1w, user-limit-factor: -1, maximum-am-resource-percent: 0.2}
    b: {capacity: 8w}
  properties: {yarn.scheduler.capacity.maximum-am-resource-percent: 0.25}
apps:
- name: app3
  queue: b
  user: ann
  submit: 0
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 5, memory: 1568, vcores: 1, duration: 19}
  - {name: s1, count: 6, memory: 6Gi, vcores: 3, duration: 48}
  - {name: s2, count: 11, memory: 1Gi, vcores: 1, duration: 32, priority: 20}
- name: app4
  queue: b
  user: bob
  submit: 0
  am: none
  stages:
  - {name: s0, count: 11, memory: 4Gi, vcores: 2, duration: 15}
  - {name: s1, count: 5, memory: 2Gi, vcores: 1, duration: 56, priority: 20}
  - name: s2
    count: 12
    memory: 1Gi
    vcores: 1
    duration: 24
    after: [s1]
- name: app1
  queue: a
  user: cy
  submit: 6
  am: none
  stages:
  - {name: s0, count: 6, memory: 4Gi, vcores: 2, duration: 51}
  - name: s1
    count: 7
    memory: 1Gi
    vcores: 1
    duration: 52
    after: [s0]
    priority: 10
- name: app0
  queue: b
  user: dee
  submit: 26
  stages:
  - {name: s0, count: 9, memory: 1Gi, vcores: 1, duration: 48}
  - name: s1
    count: 3
    memory: 4Gi
    vcores: 2
    duration: 9
    after: [s0]
- name: app2
  queue: a
  user: dee
  submit: 96
  stages:
  - {name: s0, count: 1, memory: 1Gi, vcores: 2, duration: 50}
