until: 10m
cluster:
  nodes:
  - {name: big, count: 2, memory: 32Gi, vcores: 8}
  - {name: mid, count: 2, memory: 12Gi, vcores: 16}
  - {name: labx, count: 4, memory: 22528, vcores: 8, label: x}
  shared-labels: [x]
scheduler:
  calculator: dominant
  queues:
    a: {capacity: 5, maximum-capacity: 73, accessible-node-labels.x.maximum-capacity: 65, user-limit-factor: -1, maximum-am-resource-percent: 0.5, accessible-node-labels: ' ', accessible-node-labels.x.maximum-am-resource-percent: 0.1,
      ordering-policy.exclusive-enforced-partitions: x}
    b: {capacity: 85, accessible-node-labels.x.capacity: 10, user-limit-factor: 10}
    c: {capacity: 5, accessible-node-labels.x.capacity: 10, user-limit-factor: 1.5, maximum-am-resource-percent: 0.5, ordering-policy: fifo-with-partitions, ordering-policy.exclusive-enforced-partitions: x}
    d: {capacity: 5, accessible-node-labels.x.capacity: 80, minimum-user-limit-percent: 25, maximum-am-resource-percent: 1, accessible-node-labels.x.maximum-am-resource-percent: 0.1, ordering-policy: fifo-for-pending-apps,
      ordering-policy.exclusive-enforced-partitions: x}
  properties: {yarn.scheduler.capacity.root.accessible-node-labels.x.capacity: 100, yarn.scheduler.capacity.maximum-am-resource-percent: 0.5, yarn.scheduler.minimum-allocation-mb: 256}
apps:
- name: app2
  queue: d
  user: cy
  submit: 0
  stages:
  - {name: s0, count: 13, memory: 1Gi, vcores: 1, duration: 21}
  - name: s1
    count: 3
    memory: 700
    vcores: 1
    duration: 28
    after: [s0]
    label: x
  - {name: s2, count: 12, memory: 1Gi, vcores: 2, duration: 4}
- name: app4
  queue: root.c
  user: bob
  submit: 0
  am: none
  stages:
  - {name: s0, count: 8, memory: 1Gi, vcores: 1, duration: 33, label: x}
- name: app6
  queue: root.c
  user: bob
  submit: 0
  am: none
  label: x
  stages:
  - {name: s0, count: 6, memory: 3Gi, vcores: 2, duration: 31}
- name: app1
  queue: a
  user: cy
  submit: 10
  stages:
  - {name: s0, count: 10, memory: 3Gi, vcores: 1, duration: 10}
  label: x
- name: app5
  queue: c
  user: bob
  submit: 42
  stages:
  - {name: s0, count: 14, memory: 1Gi, vcores: 1, duration: 38, priority: 2}
- name: app8
  queue: root.a
  user: ann
  submit: 46
  stages:
  - {name: s0, count: 7, memory: 2Gi, vcores: 1, duration: 33}
- name: app3
  queue: c
  user: bob
  submit: 52
  stages:
  - {name: s0, count: 12, memory: 1568, vcores: 3, duration: 11, label: x}
  label: x
- name: app7
  queue: b
  user: bob
  submit: 83
  stages:
  - {name: s0, count: 11, memory: 4Gi, vcores: 1, duration: 45, label: x}
- name: app0
  queue: b
  user: bob
  submit: 84
  am: {label: x}
  stages:
  - {name: s0, count: 4, memory: 1Gi, vcores: 1, duration: 38}
  - name: s1
    count: 9
    memory: 6Gi
    vcores: 1
    duration: 31
    after: [s0]
    priority: 10
    label: x
