until: 10m
cluster:
  nodes:
  - {name: big, count: 2, memory: 16Gi, vcores: 16}
  - {name: mid, count: 1, memory: 12Gi, vcores: 12}
  - {name: old, count: 3, memory: 22528, vcores: 8}
  heartbeat: 3s
scheduler:
  calculator: memory
  queues:
    a: {capacity: 25}
    b: {capacity: 20, maximum-am-resource-percent: 1}
    c: {capacity: 20, user-limit-factor: 1.5, maximum-am-resource-percent: 0.5}
    d: {capacity: 35, user-limit-factor: 1.5, maximum-allocation-mb: 6144}
  properties: {yarn.scheduler.capacity.maximum-am-resource-percent: 0.5, yarn.scheduler.capacity.reservations-continue-look-all-nodes: false}
apps:
- name: app1
  queue: b
  user: ann
  submit: 0
  stages:
  - {name: s0, count: 9, memory: 4Gi, vcores: 1, duration: 33}
- name: app3
  queue: c
  user: ann
  submit: 0
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 9, memory: 700, vcores: 3, duration: 10}
  - {name: s1, count: 7, memory: 3Gi, vcores: 3, duration: 26}
- name: app2
  queue: a
  user: bob
  submit: 23
  am: none
  stages:
  - {name: s0, count: 11, memory: 4Gi, vcores: 1, duration: 29}
- name: app0
  queue: d
  user: dee
  submit: 45
  stages:
  - {name: s0, count: 10, memory: 2Gi, vcores: 3, duration: 25}
events:
- {at: 27, remove-node: old-0}
- at: 31
  set: {yarn.scheduler.capacity.root.c.capacity: 1}
- {at: 55, kill-app: app0}
- {at: 56, kill-app: app3}
- at: 93
  add-node: {name: new, count: 4, memory: 22528, vcores: 8}
- at: 159
  set: {yarn.scheduler.capacity.root.b.maximum-capacity: 100}
