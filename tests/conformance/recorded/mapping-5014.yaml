until: 10m
cluster:
  nodes:
  - {name: big, count: 4, memory: 8Gi, vcores: 8}
  - {name: mid, count: 4, memory: 22528, vcores: 4}
  heartbeat: 500ms
scheduler:
  calculator: memory
  queues:
    a: {capacity: 9, maximum-capacity: 89, user-limit-factor: -1, minimum-user-limit-percent: 50, maximum-am-resource-percent: 1, maximum-allocation-mb: 4096}
    b: {capacity: 16, maximum-capacity: 29, maximum-am-resource-percent: 0.2}
    c: {capacity: 40, maximum-capacity: 74, minimum-user-limit-percent: 10}
    d: {capacity: 35, maximum-capacity: 88, maximum-am-resource-percent: 0.2}
  properties: {yarn.scheduler.capacity.maximum-am-resource-percent: 0.8, yarn.scheduler.capacity.queue-mappings: 'u:ann:root.a,g:eng:root.b'}
groups:
  ann: [eng]
  bob: [eng]
  cy: [eng]
  dee: [ops]
apps:
- name: app0
  queue: b
  user: dee
  submit: 0
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 7, memory: 1568, vcores: 3, duration: 43}
- name: app1
  queue: d
  user: ann
  submit: 0
  stages:
  - {name: s0, count: 12, memory: 2Gi, vcores: 3, duration: 29}
  - name: s1
    count: 13
    memory: 2Gi
    vcores: 1
    duration: 5
    after: [s0]
- name: app3
  user: dee
  submit: 57
  stages:
  - {name: s0, count: 2, memory: 6Gi, vcores: 1, duration: 34}
- name: app2
  user: ann
  submit: 99
  stages:
  - {name: s0, count: 14, memory: 1Gi, vcores: 1, duration: 11, priority: 10}
