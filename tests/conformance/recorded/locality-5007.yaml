until: 10m
cluster:
  nodes:
  - {name: big, count: 3, memory: 12Gi, vcores: 12, rack: r1}
  - {name: mid, count: 3, memory: 22528, vcores: 8, rack: r3}
  - {name: old, count: 1, memory: 8Gi, vcores: 16, rack: r1}
scheduler:
  calculator: memory
  queues:
    a: {capacity: 26, minimum-user-limit-percent: 33, maximum-am-resource-percent: 1}
    b: {capacity: 18, user-limit-factor: -1, minimum-user-limit-percent: 33, maximum-am-resource-percent: 1}
    c:
      capacity: 36
      queues:
        c1: {capacity: 81, maximum-capacity: 100, user-limit-factor: 1.5, maximum-am-resource-percent: 0.5}
        c2: {capacity: 10, maximum-capacity: 49}
        c3: {capacity: 9, maximum-capacity: 70, minimum-user-limit-percent: 50, maximum-am-resource-percent: 0.2}
    d: {capacity: 20, maximum-capacity: 30, user-limit-factor: 100, minimum-user-limit-percent: 33}
apps:
- name: app1
  queue: c3
  user: bob
  submit: 997ms
  stages:
  - {name: s0, count: 6, memory: 6Gi, vcores: 1, duration: 12, priority: 20}
  - {name: s1, count: 8, memory: 2Gi, vcores: 1, duration: 38}
- name: app0
  queue: c3
  user: ann
  submit: 67297ms
  am: {memory: 2Gi, vcores: 1}
  stages:
  - name: s0
    count: 7
    memory: 2Gi
    vcores: 2
    duration: 42
    racks: [r3, r1]
  - name: s1
    count: 12
    memory: 1568
    vcores: 2
    duration: 30
    after: [s0]
    priority: 10
    racks: [r1, r3]
  - name: s2
    count: 8
    memory: 1Gi
    vcores: 3
    duration: 27
    after: [s0]
    priority: 2
- name: app2
  queue: c1
  user: ann
  submit: 79212ms
  stages:
  - name: s0
    count: 3
    memory: 1Gi
    vcores: 1
    duration: 24
    priority: 2
    nodes: [mid-2, mid-1]
  - name: s1
    count: 13
    memory: 4Gi
    vcores: 1
    duration: 59
    racks: [r3, r1]
- name: app3
  queue: d
  user: bob
  submit: 86864ms
  stages:
  - {name: s0, count: 6, memory: 2Gi, vcores: 2, duration: 12, priority: 2}
