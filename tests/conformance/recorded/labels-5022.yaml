until: 10m
cluster:
  nodes:
  - {name: big, count: 3, memory: 8Gi, vcores: 16, gpus: 8}
  - {name: mid, count: 3, memory: 32Gi, vcores: 4}
  - {name: labx, count: 4, memory: 32Gi, vcores: 16, label: x}
  shared-labels: [x]
scheduler:
  calculator: dominant
  queues:
    a: {capacity: 45, maximum-capacity: 56, accessible-node-labels.x.capacity: 50, accessible-node-labels.x.maximum-capacity: 78, user-limit-factor: 100, minimum-user-limit-percent: 10, maximum-am-resource-percent: 0.5}
    b:
      capacity: 55
      accessible-node-labels.x.capacity: 50
      queues:
        b1: {capacity: 48, maximum-capacity: 56, accessible-node-labels.x.capacity: 40, accessible-node-labels.x.maximum-capacity: 53, minimum-user-limit-percent: 50, maximum-allocation-mb: 6144, default-node-label-expression: x}
        b2: {capacity: 52, accessible-node-labels.x.capacity: 60, accessible-node-labels.x.maximum-capacity: 95, user-limit-factor: 4}
  properties: {yarn.scheduler.capacity.root.accessible-node-labels.x.capacity: 100, yarn.scheduler.capacity.maximum-am-resource-percent: 0.8, yarn.scheduler.minimum-allocation-mb: 2048}
apps:
- name: app4
  queue: root.a
  user: ann
  submit: 54ms
  stages:
  - {name: s0, count: 3, memory: 700, vcores: 2, duration: 48}
- name: app5
  queue: root.b.b1
  user: bob
  submit: 808ms
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 2, memory: 3Gi, vcores: 2, duration: 53, label: x}
  - {name: s1, count: 11, memory: 2Gi, vcores: 1, duration: 19, priority: 10}
- name: app8
  queue: b2
  user: ann
  submit: 861ms
  stages:
  - {name: s0, count: 7, memory: 1Gi, vcores: 1, duration: 32}
- name: app7
  queue: a
  user: dee
  submit: 26540ms
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 11, memory: 2Gi, vcores: 1, duration: 26, priority: 2}
  - {name: s1, count: 2, memory: 4Gi, vcores: 2, duration: 15, priority: 20, label: x}
- name: app6
  queue: b2
  user: ann
  submit: 47629ms
  stages:
  - {name: s0, count: 2, memory: 700, vcores: 1, duration: 24}
- name: app0
  queue: root.a
  user: dee
  submit: 51420ms
  label: x
  stages:
  - {name: s0, count: 5, memory: 700, vcores: 3, duration: 43, label: x}
- name: app1
  queue: b1
  user: ann
  submit: 85819ms
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 8, memory: 1568, vcores: 1, duration: 20, priority: 10}
- name: app3
  queue: b2
  user: ann
  submit: 97225ms
  label: x
  am: {label: x}
  stages:
  - {name: s0, count: 11, memory: 2Gi, vcores: 1, duration: 22}
- name: app2
  queue: a
  user: bob
  submit: 103968ms
  am: {memory: 2Gi, vcores: 1}
  label: x
  stages:
  - {name: s0, count: 9, memory: 6Gi, vcores: 2, duration: 37, label: x}
