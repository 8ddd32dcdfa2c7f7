until: 10m
cluster:
  nodes:
  - {name: big, count: 4, memory: 22528, vcores: 8}
  - {name: mid, count: 1, memory: 32Gi, vcores: 8}
  - {name: labx, count: 1, memory: 8Gi, vcores: 8, label: x}
scheduler:
  calculator: memory
  queues:
    a: {capacity: 15, maximum-capacity: 93, accessible-node-labels.x.capacity: 50, minimum-user-limit-percent: 33, maximum-am-resource-percent: 1}
    b: {capacity: 15, maximum-capacity: 22, accessible-node-labels.x.capacity: 20, user-limit-factor: 100}
    c: {capacity: 70, maximum-capacity: 88, accessible-node-labels.x.capacity: 10, minimum-user-limit-percent: 50, maximum-applications: 20}
    d: {capacity: 0, accessible-node-labels.x.capacity: 20, maximum-applications: 3}
  properties: {yarn.scheduler.capacity.root.accessible-node-labels.x.capacity: 100, yarn.scheduler.capacity.maximum-am-resource-percent: 0.25}
apps:
- name: app6
  queue: d
  user: dee
  submit: 488ms
  stages:
  - {name: s0, count: 2, memory: 1568, vcores: 2, duration: 2, priority: 20, label: x}
- name: app7
  queue: a
  user: dee
  submit: 693ms
  am: {label: x}
  stages:
  - {name: s0, count: 5, memory: 6Gi, vcores: 2, duration: 17}
  - name: s1
    count: 1
    memory: 6Gi
    vcores: 2
    duration: 18
    after: [s0]
    priority: 2
    label: x
- name: app3
  queue: root.b
  user: dee
  submit: 4674ms
  stages:
  - {name: s0, count: 10, memory: 4Gi, vcores: 1, duration: 19, priority: 20}
- name: app2
  queue: a
  user: cy
  submit: 10436ms
  am: {memory: 1536, vcores: 2}
  label: x
  stages:
  - {name: s0, count: 8, memory: 3Gi, vcores: 1, duration: 55}
  - name: s1
    count: 3
    memory: 2Gi
    vcores: 1
    duration: 60
    after: [s0]
- name: app4
  queue: a
  user: cy
  submit: 24243ms
  label: x
  stages:
  - {name: s0, count: 9, memory: 3Gi, vcores: 1, duration: 9}
  - name: s1
    count: 7
    memory: 2Gi
    vcores: 3
    duration: 45
    after: [s0]
  - {name: s2, count: 13, memory: 700, vcores: 2, duration: 35, priority: 2}
- name: app8
  queue: d
  user: dee
  submit: 35781ms
  label: x
  stages:
  - {name: s0, count: 2, memory: 2Gi, vcores: 3, duration: 54, priority: 2}
- name: app0
  queue: c
  user: dee
  submit: 68450ms
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 14, memory: 2Gi, vcores: 2, duration: 32, priority: 2}
- name: app1
  queue: a
  user: cy
  submit: 83739ms
  stages:
  - {name: s0, count: 13, memory: 6Gi, vcores: 1, duration: 46, label: x}
- name: app9
  queue: root.d
  user: cy
  submit: 103898ms
  stages:
  - {name: s0, count: 6, memory: 2Gi, vcores: 1, duration: 2, label: x}
  - {name: s1, count: 1, memory: 700, vcores: 1, duration: 60, priority: 2}
- name: app5
  queue: b
  user: dee
  submit: 105946ms
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 14, memory: 3Gi, vcores: 1, duration: 55, label: x}
  - {name: s1, count: 14, memory: 6Gi, vcores: 1, duration: 4}
- name: app10
  queue: root.b
  user: cy
  submit: 105632ms
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 4, memory: 1Gi, vcores: 1, duration: 28, label: x}
  - name: s1
    count: 10
    memory: 6Gi
    vcores: 2
    duration: 39
    after: [s0]
    priority: 20
