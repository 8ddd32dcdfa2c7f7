until: 10m
cluster:
  nodes:
  - {name: big, count: 2, memory: 8Gi, vcores: 8}
  - {name: mid, count: 1, memory: 12Gi, vcores: 8}
  - {name: old, count: 1, memory: 22528, vcores: 16}
scheduler:
  calculator: memory
  queues:
    a: {capacity: 40, user-limit-factor: 4, minimum-user-limit-percent: 33, maximum-am-resource-percent: 1}
    b:
      capacity: 60
      maximum-capacity: 68
      queues:
        b1: {capacity: 16, user-limit-factor: -1, maximum-am-resource-percent: 0.2}
        b2:
          capacity: 4
          maximum-capacity: 60
          queues:
            b21: {capacity: 45, maximum-capacity: 96, user-limit-factor: 10}
            b22: {capacity: 40, user-limit-factor: 4}
            b23: {capacity: 15, user-limit-factor: -1, maximum-applications: 20, maximum-application-lifetime: 150}
        b3: {capacity: 80, maximum-capacity: 82, minimum-user-limit-percent: 10, maximum-am-resource-percent: 0.2}
  properties: {yarn.scheduler.capacity.maximum-am-resource-percent: 0.8, yarn.scheduler.capacity.per-node-heartbeat.maximum-offswitch-assignments: 5}
apps:
- name: app3
  queue: b23
  user: bob
  submit: 0
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 2, memory: 6Gi, vcores: 2, duration: 41}
  - name: s1
    count: 5
    memory: 6Gi
    vcores: 3
    duration: 35
    after: [s0]
- name: app6
  queue: root.b.b2.b23
  user: cy
  submit: 0
  stages:
  - {name: s0, count: 10, memory: 1568, vcores: 1, duration: 31}
  - {name: s1, count: 4, memory: 4Gi, vcores: 1, duration: 52}
  - name: s2
    count: 10
    memory: 2Gi
    vcores: 1
    duration: 44
    after: [s0]
    priority: 10
- name: app4
  queue: root.b.b2.b23
  user: cy
  submit: 11
  am: none
  stages:
  - {name: s0, count: 2, memory: 3Gi, vcores: 3, duration: 29}
  - name: s1
    count: 4
    memory: 1Gi
    vcores: 1
    duration: 22
    after: [s0]
    priority: 10
- name: app2
  queue: b21
  user: bob
  submit: 23
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 12, memory: 6Gi, vcores: 1, duration: 40}
- name: app5
  queue: root.b.b3
  user: dee
  submit: 46
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 10, memory: 4Gi, vcores: 1, duration: 19}
  - name: s1
    count: 2
    memory: 700
    vcores: 3
    duration: 41
    after: [s0]
- name: app7
  queue: b21
  user: bob
  submit: 68
  stages:
  - {name: s0, count: 4, memory: 700, vcores: 1, duration: 47}
  - name: s1
    count: 3
    memory: 3Gi
    vcores: 3
    duration: 3
    after: [s0]
  - name: s2
    count: 5
    memory: 1568
    vcores: 3
    duration: 24
    after: [s1]
    priority: 20
- name: app1
  queue: root.b.b1
  user: dee
  submit: 85
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 10, memory: 6Gi, vcores: 1, duration: 3}
- name: app0
  queue: root.b.b1
  user: cy
  submit: 109
  stages:
  - {name: s0, count: 1, memory: 1568, vcores: 3, duration: 45}
events:
- at: 26
  add-node: {name: new, count: 3, memory: 8Gi, vcores: 4}
- {at: 115, remove-node: big-1}
- {at: 150, remove-node: mid-0}
