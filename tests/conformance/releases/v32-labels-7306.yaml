until: 10m
cluster:
  nodes:
  - {name: big, count: 3, memory: 16Gi, vcores: 16, gpus: 2}
  - name: mid
    count: 1
    memory: 12Gi
    vcores: 4
    resources: {fpga: 3}
  - {name: labx, count: 4, memory: 8Gi, vcores: 4, label: x}
  shared-labels: [x]
scheduler:
  release: '3.2'
  calculator: dominant
  queues:
    a: {capacity: 10, accessible-node-labels.x.capacity: 10, accessible-node-labels.x.maximum-capacity: 66, user-limit-factor: 10, maximum-am-resource-percent: 0.5}
    b: {capacity: 60, maximum-capacity: 88, accessible-node-labels.x.capacity: 30}
    c: {capacity: 30, maximum-capacity: 79, accessible-node-labels.x.capacity: 10, accessible-node-labels.x.maximum-capacity: 92, maximum-am-resource-percent: 0.5}
    d: {capacity: 0, accessible-node-labels.x.capacity: 50, user-limit-factor: 2, minimum-user-limit-percent: 10, maximum-am-resource-percent: 0.2, maximum-applications: 2}
  properties: {yarn.scheduler.capacity.root.accessible-node-labels.x.capacity: 100, yarn.scheduler.capacity.maximum-am-resource-percent: 0.8}
apps:
- name: app0
  queue: d
  user: bob
  submit: 0
  am: {memory: 2Gi, vcores: 1}
  label: x
  stages:
  - {name: s0, count: 12, memory: 6Gi, vcores: 1, duration: 12}
  - name: s1
    count: 14
    memory: 6Gi
    vcores: 1
    duration: 6
    after: [s0]
    label: x
- name: app1
  queue: c
  user: ann
  submit: 0
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 10, memory: 1Gi, vcores: 2, duration: 8, priority: 20}
- name: app6
  queue: b
  user: ann
  submit: 0
  am: {memory: 1536, vcores: 2}
  label: x
  stages:
  - {name: s0, count: 14, memory: 2Gi, vcores: 1, duration: 22, label: x}
  - {name: s1, count: 8, memory: 2Gi, vcores: 2, duration: 17, label: x}
- name: app2
  queue: c
  user: ann
  submit: 36
  stages:
  - {name: s0, count: 5, memory: 4Gi, vcores: 3, duration: 46}
  - name: s1
    count: 3
    memory: 2Gi
    vcores: 3
    duration: 2
    gpus: 1
    after: [s0]
    priority: 2
  - name: s2
    count: 10
    memory: 6Gi
    vcores: 1
    duration: 24
    after: [s1]
- name: app8
  queue: c
  user: ann
  submit: 37
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 14, memory: 1Gi, vcores: 3, duration: 16}
- name: app9
  queue: d
  user: ann
  submit: 39
  am: none
  stages:
  - {name: s0, count: 1, memory: 2Gi, vcores: 1, duration: 52, priority: 20, label: x}
- name: app4
  queue: d
  user: bob
  submit: 55
  am: {memory: 1536, vcores: 2}
  stages:
  - name: s0
    count: 6
    memory: 2Gi
    vcores: 2
    duration: 20
    resources: {fpga: 2}
    priority: 2
- name: app7
  queue: a
  user: ann
  submit: 61
  label: x
  stages:
  - {name: s0, count: 10, memory: 4Gi, vcores: 2, duration: 51, gpus: 2, priority: 20}
  - name: s1
    count: 9
    memory: 4Gi
    vcores: 1
    duration: 4
    resources: {fpga: 1}
    after: [s0]
  - name: s2
    count: 5
    memory: 1568
    vcores: 1
    duration: 27
    resources: {fpga: 2}
    priority: 2
- name: app3
  queue: b
  user: ann
  submit: 82
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 3, memory: 1Gi, vcores: 3, duration: 49}
  - name: s1
    count: 1
    memory: 700
    vcores: 1
    duration: 52
    gpus: 1
    after: [s0]
  - name: s2
    count: 8
    memory: 700
    vcores: 1
    duration: 38
    resources: {fpga: 2}
    after: [s1]
    priority: 20
    label: x
- name: app5
  queue: c
  user: bob
  submit: 83
  stages:
  - {name: s0, count: 7, memory: 6Gi, vcores: 1, duration: 22, label: x}
  - name: s1
    count: 9
    memory: 2Gi
    vcores: 1
    duration: 21
    resources: {fpga: 2}
    after: [s0]
  - name: s2
    count: 14
    memory: 6Gi
    vcores: 1
    duration: 37
    gpus: 1
    resources: {fpga: 1}
    after: [s0]
    priority: 2
    label: x
