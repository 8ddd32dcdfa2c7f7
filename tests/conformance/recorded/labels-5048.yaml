until: 10m
cluster:
  nodes:
  - {name: big, count: 4, memory: 16Gi, vcores: 16}
  - {name: mid, count: 1, memory: 32Gi, vcores: 8}
  - {name: old, count: 4, memory: 12Gi, vcores: 4}
  - {name: labx, count: 1, memory: 8Gi, vcores: 12, label: x}
  - {name: laby, count: 4, memory: 32Gi, vcores: 4, label: y}
scheduler:
  calculator: dominant
  queues:
    a: {capacity: 45, accessible-node-labels.x.capacity: 90, accessible-node-labels.y.capacity: 50, accessible-node-labels.y.maximum-capacity: 83, user-limit-factor: 2}
    b: {capacity: 55, accessible-node-labels.x.capacity: 10, accessible-node-labels.y.capacity: 50, user-limit-factor: 4, maximum-applications: 3}
  properties: {yarn.scheduler.capacity.root.accessible-node-labels.x.capacity: 100, yarn.scheduler.capacity.root.accessible-node-labels.y.capacity: 100, yarn.scheduler.capacity.maximum-am-resource-percent: 0.25}
apps:
- name: app0
  queue: root.a
  user: ann
  submit: 724ms
  stages:
  - {name: s0, count: 4, memory: 1568, vcores: 1, duration: 30, label: x}
  - name: s1
    count: 2
    memory: 3Gi
    vcores: 1
    duration: 32
    after: [s0]
    label: x
- name: app2
  queue: b
  user: cy
  submit: 400ms
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 7, memory: 700, vcores: 1, duration: 36}
  - name: s1
    count: 11
    memory: 4Gi
    vcores: 1
    duration: 53
    after: [s0]
    priority: 10
- name: app3
  queue: root.b
  user: bob
  submit: 567ms
  stages:
  - {name: s0, count: 2, memory: 2Gi, vcores: 1, duration: 5}
  - name: s1
    count: 1
    memory: 2Gi
    vcores: 1
    duration: 27
    after: [s0]
  - name: s2
    count: 9
    memory: 3Gi
    vcores: 1
    duration: 37
    after: [s0]
    priority: 10
- name: app4
  queue: b
  user: bob
  submit: 51585ms
  stages:
  - {name: s0, count: 4, memory: 1568, vcores: 1, duration: 21, priority: 20}
  - name: s1
    count: 5
    memory: 4Gi
    vcores: 1
    duration: 13
    after: [s0]
- name: app1
  queue: root.a
  user: ann
  submit: 114935ms
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 13, memory: 2Gi, vcores: 3, duration: 9}
