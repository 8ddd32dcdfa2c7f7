until: 10m
cluster:
  nodes:
  - {name: big, count: 3, memory: 22528, vcores: 16}
  - {name: mid, count: 2, memory: 16Gi, vcores: 12}
  - {name: old, count: 2, memory: 12Gi, vcores: 16}
scheduler:
  calculator: memory
  queues:
    a: {capacity: 48, user-limit-factor: 100, minimum-user-limit-percent: 50}
    b: {capacity: 34, user-limit-factor: 100}
    c: {capacity: 18, user-limit-factor: 100, minimum-user-limit-percent: 25, maximum-application-lifetime: 150, priority: 2}
  properties: {yarn.resourcemanager.scheduler.monitor.enable: true, yarn.resourcemanager.monitor.capacity.preemption.total_preemption_per_round: 0.25}
apps:
- name: app0
  queue: c
  user: bob
  submit: 582ms
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 150, memory: 1Gi, duration: 280}
  - name: s1
    count: 16
    memory: 1Gi
    vcores: 1
    duration: 96
    after: [s0]
    priority: 2
- name: app2
  queue: root.b
  user: ann
  submit: 986ms
  stages:
  - {name: s0, count: 12, memory: 6Gi, vcores: 1, duration: 180}
  - name: s1
    count: 24
    memory: 1568
    vcores: 1
    duration: 228
    after: [s0]
  - {name: s2, count: 6, memory: 4Gi, vcores: 2, duration: 84}
- name: app3
  queue: late
  user: ann
  submit: 100953ms
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 19, memory: 6Gi, vcores: 3, duration: 66}
- name: app1
  queue: c
  user: cy
  submit: 24737ms
  stages:
  - {name: s0, count: 1, memory: 1Gi, vcores: 1, duration: 156}
events:
- at: 38
  set: {yarn.scheduler.capacity.root.queues: 'a,b,c,late', yarn.scheduler.capacity.root.a.capacity: 28, yarn.scheduler.capacity.root.late.capacity: 20}
- at: 82
  add-node: {name: new, count: 3, memory: 16Gi, vcores: 16}
- at: 92
  set: {yarn.scheduler.capacity.root.b.maximum-capacity: 100}
- at: 94
  set: {yarn.scheduler.capacity.root.c.maximum-capacity: 100}
- {at: 166, remove-node: old-0}
