until: 10m
cluster:
  nodes:
  - {name: big, count: 3, memory: 32Gi, vcores: 8}
  - {name: mid, count: 1, memory: 12Gi, vcores: 4}
  - {name: old, count: 4, memory: 32Gi, vcores: 8}
scheduler:
  calculator: dominant
  queues:
    a: {capacity: 55, minimum-user-limit-percent: 33, ordering-policy: fair}
    b:
      capacity: 45
      priority: 1
      queues:
        b1: {capacity: 10, priority: 2, user-limit-factor: -1}
        b2: {capacity: 90, user-limit-factor: 2, max-parallel-apps: 2}
  properties: {yarn.cluster.max-application-priority: 5, yarn.scheduler.capacity.root.ordering-policy: priority-utilization}
apps:
- name: app2
  queue: b2
  user: cy
  submit: 9
  stages:
  - {name: s0, count: 1, memory: 1Gi, vcores: 2, duration: 30}
  - {name: s1, count: 4, memory: 1568, vcores: 1, duration: 25, priority: 10}
- name: app1
  queue: b2
  user: bob
  submit: 74
  stages:
  - {name: s0, count: 12, memory: 1Gi, vcores: 1, duration: 22, priority: 20}
- name: app3
  queue: b2
  user: ann
  submit: 80
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 11, memory: 1568, vcores: 1, duration: 54, priority: 2}
  - name: s1
    count: 6
    memory: 1Gi
    vcores: 1
    duration: 19
    after: [s0]
    priority: 2
- name: app0
  queue: b2
  user: bob
  submit: 94
  priority: 3
  stages:
  - {name: s0, count: 10, memory: 3Gi, vcores: 1, duration: 14}
  - {name: s1, count: 1, memory: 700, vcores: 1, duration: 43}
