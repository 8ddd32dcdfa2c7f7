until: 10m
cluster:
  nodes:
  - {name: big, count: 4, memory: 22528, vcores: 8}
  - {name: mid, count: 1, memory: 12Gi, vcores: 12}
scheduler:
  calculator: dominant
  queues:
    a: {capacity: '[memory=20480Mi,vcores=8]', minimum-user-limit-percent: 10}
    b: {capacity: '[memory=81920Mi,vcores=80%]', maximum-capacity: 81, user-limit-factor: 10, minimum-user-limit-percent: 33, maximum-allocation: 'memory-mb=6G,vcores=3'}
  properties: {yarn.scheduler.capacity.maximum-am-resource-percent: 0.5, yarn.scheduler.capacity.per-node-heartbeat.multiple-assignments-enabled: false, yarn.scheduler.capacity.legacy-queue-mode.enabled: false,
    yarn.scheduler.minimum-allocation-vcores: 2}
apps:
- name: app2
  queue: b
  user: dee
  submit: 236ms
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 8, memory: 2Gi, vcores: 1, duration: 19, priority: 10}
  - {name: s1, count: 7, memory: 6Gi, vcores: 2, duration: 23, priority: 10}
- name: app3
  queue: root.b
  user: dee
  submit: 20282ms
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 6, memory: 2Gi, vcores: 3, duration: 20}
  - name: s1
    count: 8
    memory: 2Gi
    vcores: 2
    duration: 4
    after: [s0]
- name: app0
  queue: root.b
  user: dee
  submit: 46474ms
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 3, memory: 6Gi, vcores: 1, duration: 34}
- name: app1
  queue: root.a
  user: bob
  submit: 55987ms
  stages:
  - {name: s0, count: 7, memory: 1568, vcores: 1, duration: 9, priority: 10}
- name: app4
  queue: b
  user: cy
  submit: 61829ms
  stages:
  - {name: s0, count: 6, memory: 2Gi, vcores: 1, duration: 3}
