until: 10m
cluster:
  nodes:
  - {name: big, count: 4, memory: 12Gi, vcores: 12, rack: r3}
  - {name: mid, count: 3, memory: 22528, vcores: 8, rack: r1}
  - {name: old, count: 4, memory: 8Gi, vcores: 4, rack: r1}
scheduler:
  calculator: memory
  queues:
    a: {capacity: 70, maximum-capacity: 72, user-limit-factor: 2}
    b: {capacity: 30, maximum-capacity: 47, user-limit-factor: -1, maximum-am-resource-percent: 0.5}
  properties: {yarn.scheduler.capacity.per-node-heartbeat.maximum-container-assignments: 3, yarn.scheduler.capacity.node-locality-delay: 10, yarn.scheduler.capacity.rack-locality-additional-delay: 20}
apps:
- name: app3
  queue: a
  user: bob
  submit: 63413ms
  am: none
  stages:
  - name: s0
    count: 14
    memory: 1Gi
    vcores: 1
    duration: 10
    nodes: [old-0]
- name: app2
  queue: root.a
  user: bob
  submit: 65242ms
  stages:
  - name: s0
    count: 2
    memory: 700
    vcores: 1
    duration: 46
    racks: [r3]
    relax: false
  - name: s1
    count: 7
    memory: 4Gi
    vcores: 1
    duration: 60
    after: [s0]
    priority: 2
  - name: s2
    count: 7
    memory: 700
    vcores: 3
    duration: 13
    racks: [r1]
- name: app1
  queue: a
  user: cy
  submit: 84130ms
  am: {memory: 1536, vcores: 2}
  stages:
  - name: s0
    count: 13
    memory: 1Gi
    vcores: 3
    duration: 52
    priority: 10
    nodes: [big-1, old-1]
  - name: s1
    count: 9
    memory: 1Gi
    vcores: 3
    duration: 38
    after: [s0]
    nodes: [mid-0, big-2]
  - name: s2
    count: 1
    memory: 1Gi
    vcores: 1
    duration: 19
    priority: 20
    racks: [r1]
- name: app0
  queue: a
  user: ann
  submit: 94583ms
  am: {memory: 1536, vcores: 2}
  stages:
  - name: s0
    count: 2
    memory: 700
    vcores: 1
    duration: 32
    racks: [r1, r3]
