until: 10m
cluster:
  nodes:
  - {name: big, count: 1, memory: 32Gi, vcores: 4}
  - {name: mid, count: 4, memory: 12Gi, vcores: 16}
  - {name: old, count: 1, memory: 12Gi, vcores: 12}
scheduler:
  calculator: memory
  queues:
    a: {capacity: 35, maximum-am-resource-percent: 0.2, maximum-application-lifetime: 150}
    b:
      capacity: 45
      queues:
        b1: {capacity: 91, maximum-capacity: 95, user-limit-factor: 2, minimum-user-limit-percent: 25, maximum-allocation-mb: 4096}
        b2: {capacity: 8, maximum-application-lifetime: 150}
        b3: {capacity: 1, maximum-capacity: 65, user-limit-factor: -1, maximum-applications: 2, maximum-application-lifetime: 60}
    c: {capacity: 20, user-limit-factor: 10}
    d: {capacity: 0, user-limit-factor: -1}
  properties: {yarn.scheduler.capacity.maximum-am-resource-percent: 0.5, yarn.scheduler.minimum-allocation-mb: 512, yarn.scheduler.capacity.reservations-continue-look-all-nodes: false, yarn.scheduler.capacity.per-node-heartbeat.maximum-offswitch-assignments: 5,
    yarn.scheduler.capacity.minimum-user-limit-percent: 50}
apps:
- name: app0
  queue: a
  user: bob
  submit: 0
  stages:
  - {name: s0, count: 9, memory: 1Gi, vcores: 2, duration: 52}
- name: app2
  queue: b1
  user: ann
  submit: 5
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 5, memory: 1Gi, vcores: 2, duration: 53}
- name: app4
  queue: late
  user: cy
  submit: 100
  stages:
  - {name: s0, count: 5, memory: 1Gi, vcores: 1, duration: 6}
  - {name: s1, count: 8, memory: 2Gi, vcores: 1, duration: 49}
  - name: s2
    count: 5
    memory: 2Gi
    vcores: 2
    duration: 1ms
    after: [s0]
- name: app1
  queue: root.a
  user: bob
  submit: 70
  stages:
  - {name: s0, count: 8, memory: 1568, vcores: 3, duration: 3, priority: 2}
  - name: s1
    count: 4
    memory: 6Gi
    vcores: 2
    duration: 2
    after: [s0]
    priority: 20
- name: app3
  queue: b2
  user: bob
  submit: 70
  am: none
  stages:
  - {name: s0, count: 3, memory: 3Gi, vcores: 1, duration: 7}
events:
- {at: 22, kill-app: app0}
- at: 68
  set: {yarn.scheduler.capacity.root.queues: 'a,b,c,d,late', yarn.scheduler.capacity.root.b.capacity: 25, yarn.scheduler.capacity.root.late.capacity: 20}
- {at: 108, kill-app: app1}
